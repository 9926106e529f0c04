"""The `harmonies` command."""

from importlib import import_module

import click

# Imported on use: a command must not pay for another's libraries, and the API never loads the bot.
_COMMANDS = {
    "serve": "harmonies_service.cli.serve:serve",
    "api": "harmonies_service.cli.serve:api",
    "worker": "harmonies_service.cli.worker:worker",
    "warm-up": "harmonies_service.cli.worker:warm_up",
    "export": "harmonies_service.cli.backup:export",
    "import": "harmonies_service.cli.backup:import_",
    "migrate": "harmonies_service.cli.backup:migrate",
    "score": "harmonies_service.cli.sheets:score",
    "replay": "harmonies_service.cli.sheets:replay",
    "review": "harmonies_service.cli.review:review",
    "arena": "harmonies_bot.arena:arena",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, name = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(module), name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="harmonies")
def main() -> None:
    """An unofficial server for the board game Harmonies."""
