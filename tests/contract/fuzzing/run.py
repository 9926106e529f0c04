"""Runs Schemathesis against a server of its own. Arguments go to `schemathesis run`."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support import issuer, moderator, processes
from tests.support.api import Api
from tests.support.competitions import Contest
from tests.support.players import Person
from tests.support.receiver import Receiver

HERE = Path(__file__).parent
# One player makes everything, and would soon get only refusals.
ROOMY = {f"max_{n}": 10_000 for n in ("webhooks", "blocks", "tokens", "following", "competitions")}


def fuzz(*arguments):
    """The exit code, and how often each operation answered with each status."""
    with (
        tempfile.TemporaryDirectory() as folder,
        processes.redis_server() as redis,
        Receiver() as receiver,
        issuer.provider() as provider,
        # Without workers, no bot changes a game between two steps of a scenario.
        processes.server(
            redis_url=redis.url,
            rate_limit="off",
            workers=0,
            claim_seconds=0.001,
            webhook_origins=receiver.origin,
            oidc_issuers=provider.setting,
            admin_keys=moderator.ADMIN_KEYS,
            **ROOMY,
        ) as server,
    ):
        me = Person(Api(server.url))
        with processes.worker(redis_url=redis.url):  # Only a worker pairs a tournament.
            (contest := Contest.new(me, "swiss")).start_with(2)
            tournament = {"id": contest.id, "game": contest.tables(1)[0].id}
        log = Path(folder, "answers")
        log.touch()
        program = Path(sys.executable).with_name("schemathesis")
        command = [program, "--config-file", HERE / "schemathesis.toml", "run"]
        environment = os.environ | {
            "PYTHONPATH": str(HERE.parents[2]),
            "PYTHONHASHSEED": "0",
            "SCHEMATHESIS_HOOKS": "tests.contract.fuzzing.hooks",
            "FUZZED_URL": server.url,
            "FUZZED_PLAYER": json.dumps({"id": me.id, "name": me.name, "token": me.token}),
            "FUZZED_TOURNAMENT": json.dumps(tournament),
            "FUZZED_RECEIVER": receiver.origin,
            "FUZZED_ANSWERS": str(log),
        }
        command += [f"{server.url}/openapi.json", *arguments]
        code = subprocess.run(command, cwd=folder, env=environment).returncode
        return code, Counter(tuple(line.split()) for line in log.read_text().splitlines())


if __name__ == "__main__":
    code, answers = fuzz(*sys.argv[1:])
    for operation in sorted({operation for operation, _ in answers}):
        print(operation, {s: n for (o, s), n in sorted(answers.items()) if o == operation})
    sys.exit(code)
