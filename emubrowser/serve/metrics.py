"""What Prometheus is told."""

from __future__ import annotations

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._requests = Counter("emubrowser_requests", "Requests answered", ["protocol", "status"], registry=registry)
        self._seconds = Histogram(
            "emubrowser_request_seconds", "Time to answer", ["protocol"], buckets=_BUCKETS, registry=registry
        )

    def watch(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"emubrowser_{name}", meaning, registry=self._registry).set_function(read)

    def count(self, protocol: str, status: int, seconds: float) -> None:
        self._requests.labels(protocol, status).inc()
        self._seconds.labels(protocol).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
