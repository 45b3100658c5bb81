# A package of our own, commit by commit. `write` gives whole files, and `edit` pairs of old and new text.
# Each commit is given a date that puts it in its split.
- message: Keep a pantry
  write:
    README.md: |
      # pantry

      Keeps count of what is on the shelves. Amounts are whole grams.
    src/pantry/__init__.py: |
      from .amounts import parse, show
      from .recipes import scale
      from .shelves import Shelf
    src/pantry/amounts.py: |
      GRAMS = {"g": 1, "kg": 1000}


      def parse(text):
          """Grams, from a text such as "2 kg"."""
          number, unit = text.split(" ")
          return int(number) * GRAMS[unit]


      def show(grams):
          """In kilograms if they are whole, and otherwise in grams."""
          if grams >= 1000:
              return f"{grams // 1000} kg"
          return f"{grams} g"
    src/pantry/recipes.py: |
      def scale(recipe, serves, guests):
          """The recipe for that many guests, rounded down."""
          return {name: grams // serves * guests for name, grams in recipe.items()}
    src/pantry/shelves.py: |
      from .amounts import parse


      class Shelf:
          def __init__(self):
              self._stock = {}

          def add(self, name, amount):
              self._stock[name] = self._stock.get(name, 0) + parse(amount)

          def grams(self, name):
              return self._stock.get(name, 0)

          def names(self):
              """In the order of the alphabet, whatever their case."""
              return sorted(self._stock)
    tests/test_amounts.py: |
      import pantry


      def test_parse():
          assert pantry.parse("2 kg") == 2000
          assert pantry.parse("35 g") == 35


      def test_show():
          assert pantry.show(3000) == "3 kg"
          assert pantry.show(40) == "40 g"
    tests/test_recipes.py: |
      import pantry


      def test_scale():
          assert pantry.scale({"rice": 400}, 4, 6) == {"rice": 600}
    tests/test_shelves.py: |
      import pantry


      def test_adding():
          shelf = pantry.Shelf()
          shelf.add("rice", "1 kg")
          shelf.add("rice", "20 g")
          assert shelf.grams("rice") == 1020
          assert shelf.names() == ["rice"]

- message: |
    Take from a shelf

    `take` removes an amount and returns the grams that are left. It refuses more than there is, and then
    changes nothing. `show` no longer drops the odd grams.
  split: train
  edit:
    src/pantry/amounts.py:
      - ["grams >= 1000:", "grams >= 1000 and grams % 1000 == 0:"]
    src/pantry/shelves.py:
      - - "    def grams("
        - |2-
              def take(self, name, amount):
                  """Returns what is left. With too little there, nothing changes."""
                  left = self.grams(name) - parse(amount)
                  if left < 0:
                      raise ValueError(f"too little {name}")
                  self._stock[name] = left
                  return left

              def grams(
  append:
    tests/test_amounts.py: |
      def test_show_keeps_odd_grams():
          assert pantry.show(1250) == "1250 g"
    tests/test_shelves.py: |
      def test_taking_all():
          shelf = pantry.Shelf()
          shelf.add("oats", "50 g")
          assert shelf.take("oats", "20 g") == 30
          assert shelf.take("oats", "30 g") == 0


      def test_taking_too_much():
          import pytest

          shelf = pantry.Shelf()
          shelf.add("oats", "50 g")
          with pytest.raises(ValueError):
              shelf.take("oats", "80 g")
          assert shelf.grams("oats") == 50

- message: Say what a unit is
  append:
    README.md: |
      The units are g and kg.

- message: |
    List what a recipe lacks

    `lacking` gives the grams to buy of each thing that is short. `scale` rounds only once.
  split: validation
  edit:
    src/pantry/__init__.py:
      - ["import scale", "import lacking, scale"]
    src/pantry/recipes.py:
      - ["grams // serves * guests", "grams * guests // serves"]
      - - "def scale("
        - |-
          def lacking(recipe, shelf):
              """The grams to buy of each name. What the shelf has enough of is left out."""
              short = {name: grams - shelf.grams(name) for name, grams in recipe.items()}
              return {name: grams for name, grams in short.items() if grams > 0}


          def scale(
  append:
    tests/test_recipes.py: |
      def test_scale_rounds_once():
          assert pantry.scale({"salt": 10}, 4, 6) == {"salt": 15}


      def test_lacking():
          shelf = pantry.Shelf()
          shelf.add("rice", "400 g")
          shelf.add("salt", "5 g")
          assert pantry.lacking({"rice": 400, "salt": 8}, shelf) == {"salt": 3}

- message: Name the base unit
  edit:
    src/pantry/amounts.py:
      - ['GRAMS = {"g": 1,', "BASE = 1\nGRAMS = {\"g\": BASE,"]

- message: |
    Copy a shelf, and read amounts as people write them

    `copy` gives a shelf that changes apart from the first. `parse` takes a unit in any case, and `names`
    keeps to the alphabet.
  split: test
  edit:
    src/pantry/amounts.py:
      - ["    return int(number) * GRAMS[unit]", "    unit = unit.lower()\n    return int(number) * GRAMS[unit]"]
    src/pantry/shelves.py:
      - ["sorted(self._stock)", "sorted(self._stock, key=str.lower)"]
      - - "    def add("
        - |2-
              def copy(self):
                  other = Shelf()
                  other._stock = dict(self._stock)
                  return other

              def add(
  append:
    tests/test_amounts.py: |
      def test_parse_takes_any_case():
          assert pantry.parse("3 KG") == 3000
    tests/test_shelves.py: |
      def test_a_copy_changes_apart():
          shelf = pantry.Shelf()
          shelf.add("tea", "70 g")
          other = shelf.copy()
          other.take("tea", "25 g")
          assert other.grams("tea") == 45
          assert shelf.grams("tea") == 70


      def test_names_ignore_case():
          shelf = pantry.Shelf()
          shelf.add("Rice", "1 g")
          shelf.add("beans", "1 g")
          assert shelf.names() == ["beans", "Rice"]
