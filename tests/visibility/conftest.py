from tests.curating.conftest import newcomer, probation  # noqa: F401
from tests.support.origins import origin  # noqa: F401
