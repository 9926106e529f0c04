generatorName: swift6
inputSpec: openapi/openapi.json
outputDir: build/swift6
additionalProperties:
  # A later release may add values.
  enumUnknownDefaultCase: true
