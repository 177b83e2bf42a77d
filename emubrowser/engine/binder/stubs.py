"""Generate the JavaScript half of an interface, which `install` in realm.js completes."""

from __future__ import annotations

import json
from collections.abc import Iterable

from emubrowser.engine.binder.members import REQUIRED, Call, Description, Member, Parameter, bind_call
from emubrowser.engine.binder.transport import argument_transport, is_passed, result_transport
from hostobjects.idl.members import INTERFACES
from hostobjects.window.scope import GlobalScope

CALLS: list[Call] = []
"""Every call that a stub can make, by the number that the stub links it with."""

_LARGEST_EAGER_FAMILY = 200
_ARGUMENTS = {"text": "text({})", "boolean": "!!{}", "number": "+{}", "handle": "handleOf({})", "wire": "out({})"}
# Each transport has one impossible result, which means that the real one, or an exception, is in the box.
_RESULTS = {
    "void": "if ({}) slow();",
    "text": "const r = {}; return r !== 0 ? r : slow();",
    "boolean": "return {} ?? slow();",
    "number": "return {} ?? slow();",
    "handle": "const r = {}; return r && ((r > 0 ? wrappers[r] : null) ?? wrap(r));",
    "wire": "return into({});",
}
_KIT = (
    "global, handleOf, wrappers, wrap, slow, into, out, text, stashAll, link, blank, tooFew, rejected, defineData, "
    "forward, refuse"
)


def stub_source(description: Description, profile: str) -> str:
    return _Writer(description).source(profile)


def _object(entries: Iterable[str]) -> str:
    return "{" + ",\n".join(entries) + "}"


def _key(name: str) -> str:
    return f"[Symbol.{name[2:]}]" if name.startswith("@@") else f'"{name}"'


def _argument(parameter: Parameter, name: str) -> str:
    if parameter.variadic:
        return f"({name}.length && stashAll({name}))"
    transport = argument_transport(parameter)
    converted = _ARGUMENTS[transport].format(name)
    if transport == "wire":
        return converted
    if parameter.type.marker == "nullToEmpty":
        converted = f'({name} === null ? "" : {converted})'
    if parameter.type.nullable:
        return f"({name} === null || {name} === undefined ? null : {converted})"
    return converted if parameter.default is REQUIRED else f"({name} === undefined ? null : {converted})"


class _Writer:
    def __init__(self, description: Description) -> None:
        self.description = description
        self.count = 0
        cls = description.cls
        self.is_global = issubclass(cls, GlobalScope)
        self.receiver = "this ?? global" if self.is_global or issubclass(GlobalScope, cls) else "this"

    def function(self, call: Call, explicit_receiver: bool = False) -> str:
        """A parameter list and a body."""
        CALLS.append(call)
        slot, self.count = self.count, self.count + 1
        formals = ["object"] if explicit_receiver and call.receiver else []
        actuals = [f"handleOf({'object' if formals else self.receiver})"] if call.receiver else []
        required = []
        for index, parameter in enumerate(call.parameters):
            name = f"a{index}"
            if is_passed(parameter):
                optional = parameter.default is not REQUIRED
                formals.append(f"...{name}" if parameter.variadic else f"{name} = undefined" if optional else name)
                actuals.append(_argument(parameter, name))
                required += [] if optional or parameter.variadic else [parameter.type]
            elif parameter.type.kind == "newTarget":
                actuals.append("out(this)")
        crossing = f"(calls[{slot}] ?? link(calls, {slot}, {len(CALLS) - 1}))({', '.join(actuals)})"
        body = _RESULTS[result_transport(call.result)].format(crossing)
        # Mentioning `arguments` costs an object per call, so skip it where undefined is refused anyway.
        refuses_undefined = required and required[-1].kind in ("interface", "callback") and not required[-1].nullable
        if required and call.role == "method" and not explicit_receiver and not refuses_undefined:
            body = f'if (arguments.length < {len(required)}) tooFew("{call.label}", {len(required)}); {body}'
        if call.result.kind == "promise":
            body = f"try {{ {body} }} catch (error) {{ return rejected(error); }}"
        return f"({', '.join(formals)}) {{ {body} }}"

    def member(self, member: Member) -> str:
        key = _key(member.name)
        if member.call.role == "method":
            return key + self.function(member.call)
        getter = f"get {key}{self.function(member.call)}"
        if member.setter:
            return f"{getter}, set {key}{self.function(member.setter)}"
        if forwarded := member.marks.get("put_forwards"):
            target = f"({self.receiver})[{key}]"
            return f"{getter}, set {key}(value) {{ forward({target}, {forwarded!r}, value); }}"
        if member.marks.get("replaceable"):
            check = f'handleOf({self.receiver}) || refuse("Illegal invocation");'
            return f"{getter}, set {key}(value) {{ {check} defineData({self.receiver}, {key}, value, true); }}"
        return getter

    def helpers(self, calls: dict[str, Call]) -> list[str]:
        return [name + self.function(call, explicit_receiver=True) for name, call in calls.items()]

    def family(self, names: list[str], read: Call, write: Call) -> str:
        calls = {"read": read, "write": write}
        if len(names) <= _LARGEST_EAGER_FAMILY:
            return _object([*self.helpers(calls), f"names: {json.dumps(names)}"])
        known = frozenset(names)

        def has(name: str) -> bool:
            return name in known

        calls["has"] = bind_call("has", None, has, "function({})")
        calls["list"] = bind_call("list", None, lambda: list(known), "function({})")
        return _object(self.helpers(calls))

    def special(self, profile: str) -> str:
        options = [INTERFACES[base] for base in self.description.cls.__mro__ if base in INTERFACES]
        flags = {
            "overrides": any(each.override_builtins for each in options),
            "enumerable": any(each.enumerable_names for each in options),
            "falsy": options[0].falsy and profile == "chrome",
        }
        entries = [f"{name}: {json.dumps(value)}" for name, value in flags.items()]
        return _object(["__proto__: null", *self.helpers(self.description.special), *entries])

    def source(self, profile: str) -> str:
        description, options = self.description, self.description.options
        members = description.members.values()
        fixed = [self.member(each) for each in members if each.marks.get("unforgeable")]
        hidden = [f'"{each.name}": true' for each in members if each.marks.get("unscopable")]
        facts = {
            "name": options.name,
            "key": description.cls.__name__,
            "parent": description.parent and description.parent.__name__,
            "constants": [part for pair in description.constants.items() for part in pair],
            "global": self.is_global and not description.cls.__subclasses__(),
            "error": issubclass(description.cls, Exception),
            "iterable": options.iterable,
            "locked": options.locked,
            "callback": options.callback,
            "singleton": options.singleton,
            "length": 0,
        }
        entries = [
            "members: " + _object(self.member(each) for each in members if not each.marks.get("unforgeable")),
            "factories: " + _object(name + self.function(call) for name, call in description.factories.items()),
            f"families: [{', '.join(self.family(*each) for each in description.families)}]",
        ]
        if call := description.constructor:
            facts["length"] = sum(is_passed(p) and p.default is REQUIRED and not p.variadic for p in call.parameters)
            entries.append("construct" + self.function(call))
        if description.statics:
            entries.append("statics: " + _object(map(self.member, description.statics.values())))
        if description.special and not self.is_global:
            entries.append("special: " + self.special(profile))
        if fixed:
            entries.append("unforgeables: " + _object(fixed))
        if hidden:
            entries.append("unscopables: " + _object(["__proto__: null", *hidden]))
        entries += ["__proto__: null", *(f"{name}: {json.dumps(value)}" for name, value in facts.items())]
        return f'"use strict"; ({{ {_KIT} }}) => {{ const calls = blank({self.count}); return {_object(entries)}; }}'
