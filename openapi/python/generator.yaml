literal_enums: true
docstrings_on_attributes: true
post_hooks: []
content_type_overrides:
  image/svg+xml: text/plain
class_overrides:
  NewGameResultType0:
    class_name: IgnoredResult
    module_name: ignored_result
  SheetBoardBoard:
    class_name: SheetStacks
    module_name: sheet_stacks
  ScoreRequestBoard:
    class_name: Board
    module_name: board
