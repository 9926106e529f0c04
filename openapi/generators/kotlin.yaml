generatorName: kotlin
inputSpec: openapi/openapi.json
outputDir: build/kotlin
globalProperties: {apiTests: false, modelTests: false, apiDocs: false, modelDocs: false}
additionalProperties:
  serializationLibrary: kotlinx_serialization
  generateOneOfAnyOfWrappers: true
  # A later release may add values.
  enumUnknownDefaultCase: true
