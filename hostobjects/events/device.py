"""Sensor events. The machine has no sensors, so only scripts make them. https://w3c.github.io/deviceorientation/"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.idl import Double, Readonly, interface


class DeviceOrientationEventInit(EventInit, total=False):
    alpha: Double | None
    beta: Double | None
    gamma: Double | None
    absolute: bool


@interface()
class DeviceOrientationEvent(Event):
    alpha: Readonly[float | None] = None
    beta: Readonly[float | None] = None
    gamma: Readonly[float | None] = None
    absolute: Readonly[bool] = False
    construct = constructor_taking(DeviceOrientationEventInit)


class Acceleration(TypedDict, total=False):
    x: Double | None
    y: Double | None
    z: Double | None


class RotationRate(TypedDict, total=False):
    alpha: Double | None
    beta: Double | None
    gamma: Double | None


class DeviceMotionEventInit(EventInit, total=False):
    acceleration: Acceleration
    acceleration_including_gravity: Acceleration
    rotation_rate: RotationRate
    interval: Double


@interface()
class DeviceMotionEvent(Event):
    """Departure: the readings are plain objects, not interfaces of their own."""

    acceleration: Readonly[Acceleration | None] = None
    acceleration_including_gravity: Readonly[Acceleration | None] = None
    rotation_rate: Readonly[RotationRate | None] = None
    interval: Readonly[float] = 0
    construct = constructor_taking(DeviceMotionEventInit)
