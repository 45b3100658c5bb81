"""What anyone can work out from an observation. The policies and the page share it."""

from collections.abc import Sequence

from log_triage.models import SEVERITIES, LogTriageObservation, ServiceInfo


class Dashboard:
    def __init__(self, seen: LogTriageObservation) -> None:
        self.services = {service.name: service for service in seen.services}
        self.errors = {name: state.error_rate for name, state in seen.system_state.items()}
        self.slowdown = {
            name: state.latency_p99_ms / self.services[name].usual_latency_ms
            for name, state in seen.system_state.items()
        }
        self.alerting = [alert.partition(":")[0] for alert in seen.active_alerts]
        self.inner = [service.name for service in seen.services if service.kind != "gateway"]

    def callers(self, name: str) -> Sequence[ServiceInfo]:
        return [service for service in self.services.values() if name in service.calls]

    def depth(self, name: str) -> int:
        return max((1 + self.depth(caller.name) for caller in self.callers(name)), default=0)

    def severity(self, name: str) -> str:
        audience = self.services[name].audience
        return SEVERITIES[audience] if audience else min(self.severity(c.name) for c in self.callers(name))

    def own_errors(self, name: str) -> float:
        return self.errors[name] - max((self.errors[c] for c in self.services[name].calls), default=0.0)

    def errors_above(self, name: str) -> float:
        """How much more its callers fail than anything that they call."""
        return max(0.0, min((self.own_errors(caller.name) for caller in self.callers(name)), default=0.0))
