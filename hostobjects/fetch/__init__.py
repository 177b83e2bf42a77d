"""The ways for a script to reach the network: fetch, XMLHttpRequest, EventSource, WebSocket and beacons."""
