"""`form.elements` is patched as controls are added, and stays what a new search would give."""

import emubrowser

CHANGES = """<form id=f></form><p id=p></p><script>
let seed = 1, wrong = 0;
const pick = items => items[(seed = seed * 16807 % 2147483647) % items.length], made = [];
const add = () => made[made.push(document.createElement(pick(["input", "input", "select", "b"]))) - 1];
const changes = [
  () => f.append(add()), () => f.append(add()), () => f.prepend(add()), () => p.append(add()),
  () => f.append(pick(made)), () => pick(made).remove(),
  () => pick(made).setAttribute("type", pick(["image", "text"])), () => pick(made).setAttribute("name", "n"),
];
f.append(add());
for (let step = 0; step < 600; step++) {
  pick(changes)();
  if (pick([0, 1])) continue;
  const expected = [...f.querySelectorAll("input:not([type=image]), select")], named = f.elements.n;
  wrong += expected.length !== f.elements.length || expected.some((each, index) => each !== f.elements[index]);
  wrong += expected.filter(each => each.name === "n").length !== (named instanceof NodeList ? named.length : +!!named);
}
document.title = `${wrong} wrong, ${f.elements.length > 50}`;
</script>"""


def test_the_list_survives_random_changes():
    assert emubrowser.render_html(CHANGES).title == "0 wrong, true"
