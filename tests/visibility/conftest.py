from tests.accounts.conftest import inbox  # noqa: F401
from tests.commands.conftest import yolonews  # noqa: F401
from tests.curating.conftest import newcomer, probation  # noqa: F401
from tests.support.origins import origin  # noqa: F401
