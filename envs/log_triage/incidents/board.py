"""The bulky typed fields of an observation."""

from typing import Any

from log_triage.incidents import symptoms, view
from log_triage.incidents.graph import Service
from log_triage.incidents.world import World
from log_triage.models import ServiceInfo


def screen(world: World) -> dict[str, Any]:
    now, services = view.timestamp(world, 60 * world.minute), world.incident.by_name
    world.shown_graph = world.shown_graph or [_describe(service) for service in services.values()]
    return {
        "active_alerts": view.active_alerts(world),
        "logs": [
            {
                "timestamp": view.timestamp(world, line.second),
                "level": line.level,
                "service": line.service,
                "request_id": line.request_id,
                "message": line.message,
                "latency_ms": line.latency_ms,
            }
            for line in world.logs
        ],
        "system_state": {
            name: {
                "name": name,
                "status": symptoms.status(health := world.health[service]),
                # Several times as fast as `round(errors, 4)`, which goes through decimal text.
                "error_rate": round(health.errors * 10_000) / 10_000,
                "latency_p99_ms": round(service.usual_latency * health.slowdown),
                "last_updated": now,
            }
            for name, service in services.items()
        },
        "services": world.shown_graph,
    }


def _describe(service: Service) -> ServiceInfo:
    return ServiceInfo(
        name=service.name,
        kind=service.kind,
        owner=service.owner,
        calls=sorted(callee.name for callee, _ in service.calls),
        usual_latency_ms=service.usual_latency,
        audience=service.audience if service.kind == "gateway" else None,
    )
