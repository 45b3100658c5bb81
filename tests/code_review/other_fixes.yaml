# Model-written rewrites of corpus functions, made from the docstrings and a buggy version alone.
# Each is keyed by its module, uses that module's own identifiers, and leaves out the docstring.
accept_header: |
  def _weight(parameters: list[str]) -> float:
      given = [p.strip()[2:] for p in parameters if p.strip().startswith("q=")]
      try:
          q = float(given[0]) if given else 1.0
      except ValueError:
          q = 0.0
      if q >= 1:
          return 1.0
      return round(q, 3) if q > 0 else 0.0
access_log_lines: |
  def error_percent(lines: list[str], threshold: int = 500) -> float:
      bad = seen = 0
      for served in read_hits(lines):
          seen += 1
          bad += served.status >= threshold
      return float(f"{bad / max(seen, 1) * 100:.1f}")
alert_debounce: |
  def firing_percent(history: list[Episode], now: int) -> float:
      firing = 0
      for lo, hi in history:
          firing += len(range(lo, now if hi is None else hi))
      return round(firing / now * 100, 1) if now else 0.0
byte_ranges: |
  def missing_spans(received: list[Span], length: int) -> list[Span]:
      holes = set(range(length))
      for lo, hi in received:
          holes -= set(range(lo, hi + 1))
      openings = sorted(b for b in holes if b - 1 not in holes)
      closings = sorted(b for b in holes if b + 1 not in holes)
      return list(zip(openings, closings))
cash_allocation: |
  def allocate(amount: int, weights: list[int]) -> list[int]:
      if not any(weights) or min(weights) < 0:
          raise ValueError("unusable weights")
      if amount < 0:
          return [-n for n in allocate(-amount, weights)]
      exact = [Fraction(amount * r, sum(weights)) for r in weights]
      given = [int(x) for x in exact]
      while sum(given) < amount:
          short = [x - n for x, n in zip(exact, given)]
          given[short.index(max(short))] += 1
      return given
config_layers: |
  def section(self, prefix: str = "") -> dict[str, str]:
      winners = {}
      for source in self._weakest_first()[::-1]:
          for k, v in source.entries.items():
              winners.setdefault(k, v)
      return {k.removeprefix(prefix): v for k, v in sorted(winners.items()) if v is not None and k.startswith(prefix)}
cursor_feed: |
  def read_feed(events: list[Event], cursor: str | None = None, limit: int = 3) -> FeedSlice:
      if limit <= 0:
          raise ValueError("nothing was asked for")
      top = None if cursor is None else decode_cursor(cursor)
      stack = sorted(e for e in events if top is None or e < top)
      taken = []
      while stack and len(taken) < limit:
          taken.append(stack.pop())
      return FeedSlice(taken, encode_cursor(taken[-1]) if stack else None, len(stack))
error_budget: |
  def escalation(objective: Decimal, traffic: Traffic) -> str:
      rates = {n: burn_rate(objective, traffic, n) for n in (1, 3)}
      ladder = [
          ("page", all(r >= 6 for r in rates.values())),
          ("freeze", failures_left(objective, traffic) < 0),
          ("ticket", rates[3] > 1),
      ]
      return next((word for word, applies in ladder if applies), "ok")
expense_approval: |
  def route(claim: list[Expense]) -> tuple[Approver, int]:
      granted = list(map(reimbursable, claim))
      signer = Approver.AUTOMATIC
      if sum(granted) > 5000 or granted != [e.cents for e in claim]:
          signer = Approver.MANAGER
      if sum(granted) >= 25000 or first_duplicate(claim) is not None:
          signer = Approver.FINANCE
      return signer, sum(granted)
idempotency_keys: |
  def complete(self, token: str, now: int, status: int = 200) -> int:
      match self._recall(token, now):
          case _Attempt(status=None) as running if status < 500:
              running.status = status
              return self._retention - (now - running.began)
          case _Attempt(status=None):
              self._attempts.pop(token)
              return 0
      raise KeyError(token)
journal_ledger: |
  def post(self, day: int, legs: dict[str, int]) -> int:
      if day > self._closed_through:
          match list(legs.values()):
              case [head, *others] if others and head == -sum(others):
                  self._journal += [(day, {**legs})]
                  return len(self._journal)
          raise ValueError("an entry needs legs that balance")
      raise PeriodClosedError(day)
loan_schedule: |
  def level_payment(principal: int, apr: float, months: int) -> int:
      if min(principal, months) < 1:
          raise ValueError("no loan")
      if not apr:
          return -(-principal // months)
      r = apr / 100 / 12
      growth = (1 + r) ** months
      return math.ceil(principal * r * growth / (growth - 1))
  def amortize(principal: int, apr: float, months: int, extra: int = 0) -> Iterator[Instalment]:
      budget = extra + level_payment(principal, apr, months)
      debt, n = principal, 0
      while debt:
          n += 1
          charge = round(debt * apr / 1200)
          left = max(0, debt + charge - budget) if n < months else 0
          yield Instalment(n, charge, debt - left, left)
          debt = left
offset_pages: |
  def page_count(total: int, size: int) -> int:
      if total < 0 or size not in range(1, MAX_PAGE_SIZE + 1):
          raise ValueError("bad row count or page size")
      return len(range(0, total, size)) or 1
order_lifecycle: |
  def pay(self, cents: int) -> int:
      owed = self._ordered * self._each - self._received
      if self._voided or owed <= 0:
          raise TransitionError("nothing to pay")
      if cents > 0:
          self._received += cents
          return owed - min(owed, cents)
      raise ValueError("a payment must be positive")
parcel_packing: |
  def mismatches(expected: list[int], weighed: list[int], percent: int = 2) -> list[int]:
      if len(expected) != len(weighed):
          raise ValueError("one weight is needed for each carton")
      flagged = []
      for i, should in enumerate(expected):
          off = abs(weighed[i] - should)
          if off > 20 and 100 * off > should * percent:
              flagged.append(i + 1)
      return flagged
refund_desk: |
  def __init__(self, units: int, total: int, shipping: int = 0) -> None:
      if not units >= 1:
          raise ValueError(f"cannot buy {units} units")
      self._returned = self._paid_back = 0
      self._bought, self._price, self._postage = units, total, shipping
reorder_point: |
  def trigger_level(sales: list[int | None], lead_days: int, safety: float = 2.0) -> int:
      stats = demand_profile(sales)
      factors = (lead_days, safety * lead_days**0.5)
      return math.ceil(sum(s * f for s, f in zip(stats, factors)))
sliding_window_limit: |
  def hit(self, client: str, now: int) -> Decision:
      live = [t for t in self._logs.get(client, ()) if t + self._window > now]
      room = self._limit - len(live)
      self._logs[client] = deque(live + [now] if room > 0 else live)
      if room > 0:
          return Decision(True, room - 1, 0)
      return Decision(False, 0, min(live) + self._window - now)
unit_strings: |
  def format_duration(seconds: int, max_parts: int = 2) -> str:
      size = abs(seconds)
      counts = [size // 86400, size // 3600 % 24, size // 60 % 60, size % 60]
      spelled = [str(n) + letter for n, letter in zip(counts, "dhms") if n]
      return "-" * (seconds < 0) + ("".join(spelled[:max_parts]) or "0s")
url_routes: |
  def _capture(pattern: list[str], actual: list[str]) -> dict[str, str] | None:
      if not pattern or not actual:
          return None if pattern or actual else {}
      if pattern == ["*"]:
          return {"*": "/".join(actual)}
      tail = _capture(pattern[1:], actual[1:])
      if tail is not None and pattern[0][0] == ":":
          return {pattern[0][1:]: actual[0], **tail}
      return tail if pattern[0] == actual[0] else None
