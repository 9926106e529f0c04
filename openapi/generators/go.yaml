generatorName: go
inputSpec: openapi/openapi.json
outputDir: build/go
gitUserId: example
gitRepoId: harmonies
globalProperties: {apiTests: false, apiDocs: false, modelDocs: false}
additionalProperties:
  packageName: harmonies
  # Several enums share a value, and Go has one namespace for their constants.
  enumClassPrefix: true
  useOneOfDiscriminatorLookup: true
  # A later release may add fields and values.
  disallowAdditionalPropertiesIfNotPresent: false
  enumUnknownDefaultCase: true
# The constructor of the model Game is NewGame, so no model may have such a name.
modelNameMappings:
  NewCode: CodeRequest
  NewCompetition: CompetitionRequest
  NewGame: GameRequest
  NewHint: HintRequest
  NewIdentity: IdentityRequest
  NewPlayer: PlayerRequest
  NewReport: ReportRequest
  NewSeat: SeatRequest
  NewToken: TokenRequest
  NewWebhook: WebhookRequest
