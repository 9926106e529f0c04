generatorName: kotlin
inputSpec: openapi/openapi.json
outputDir: build/kotlin
globalProperties: {apiTests: false, modelTests: false, apiDocs: false, modelDocs: false}
additionalProperties:
  serializationLibrary: kotlinx_serialization
  generateOneOfAnyOfWrappers: true
  # A later release may add values.
  enumUnknownDefaultCase: true
# Every enum has a property `name`, so no value may be called that.
enumNameMappings: {name: name_}
