import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.generation import GenerationMode

from support import SPECS, serving


@pytest.mark.slow
@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_no_http_request_gives_a_500(spec):
    with serving(spec.name, "--max-sessions", 10_000) as (_, url):
        schema = schemathesis.openapi.from_url(f"{url}/openapi.json", timeout=60)
        operations = [result.ok() for result in schema.get_all_operations()]
        assert len(operations) > 10
        for operation in operations:
            fuzz(operation, spec.name)


def fuzz(operation, env_name):
    @settings(max_examples=30)
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def request(case):
        if "{env_name}" in operation.path:
            case.path_parameters = {"env_name": env_name}
        case.call_and_validate(checks=[not_a_server_error])

    request()
