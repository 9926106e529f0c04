"""Many games at once, as a Gymnasium vector environment. It needs the extra `env`."""

try:
    from harmonies_bot.vector_env.environment import HarmoniesVectorEnv, make
except ModuleNotFoundError as error:
    error.add_note('The environment needs the extra `env`, as in: pip install ".[env]"')
    raise
from harmonies_engine.observations import layout, observe, planes

__all__ = ["HarmoniesVectorEnv", "layout", "make", "observe", "planes"]
