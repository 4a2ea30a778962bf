import os
import signal

from hypothesis import HealthCheck, settings

# Set before numba loads, and inherited by every process that a test starts.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
# Hundreds of processes start, and each would otherwise compile the package's Python afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A worker takes a second to start, so a test that needs several asks for them.
os.environ["PYTHON_CPU_COUNT"] = "1"
# A script's background job ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
for variable in [name for name in os.environ if name.startswith("PUZZLEMILL_")]:
    if variable != "PUZZLEMILL_CACHE":
        del os.environ[variable]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.fixtures", "tests.support.browser"]
