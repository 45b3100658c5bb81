# Model-written fixes that lock differently from the reference, each a whole module with its own public names.
account_transfers: |
  # One lock for the whole bank, at module level.
  from threading import RLock
  LOCK = RLock()
  class Bank:
      def __init__(self, opening):
          self.cents = opening[:]
      def deposit(self, account, amount):
          with LOCK:
              self.cents[account] += amount
      def withdraw(self, account, amount):
          with LOCK:
              enough = self.cents[account] >= amount
              self.cents[account] -= amount * enough
              return enough
      def transfer(self, payer, payee, amount):
          with LOCK:
              if not self.withdraw(payer, amount):
                  raise ValueError
              self.deposit(payee, amount)
      def combined(self, one, other):
          with LOCK:
              return self.cents[one] + self.cents[other]
      def balance(self, account):
          return self.cents[account]
connection_pool: |
  # A queue in place of the condition, and a tally for each connection in place of the lock.
  import queue
  class ConnectionPool:
      def __init__(self, size):
          self.idle = queue.LifoQueue()
          self.tallies = [[0, 0] for _ in range(size)]
          for tally in self.tallies:
              self.idle.put(tally)
      def query(self, rows):
          tally = self.idle.get()
          try:
              tally[0] += 1
              if rows < 0:
                  raise ValueError
              tally[1] += rows
              return rows
          finally:
              self.idle.put(tally)
      def idle_count(self):
          return self.idle.qsize()
      def usage(self):
          return tuple(map(sum, zip(*self.tallies)))
bounded_buffer: |
  # Polls, with a sleep, and has no condition.
  import threading, time
  class FrameBuffer:
      def __init__(self, capacity):
          self.capacity, self.frames, self.closed, self.lock = capacity, [], False, threading.Lock()
      def push(self, frame):
          while True:
              with self.lock:
                  if self.closed:
                      raise ValueError
                  if len(self.frames) < self.capacity:
                      return self.frames.append(frame)
              time.sleep(0.001)
      def pull(self):
          while True:
              with self.lock:
                  if self.frames:
                      return self.frames.pop(0)
                  if self.closed:
                      return None
              time.sleep(0.001)
      def close(self):
          with self.lock:
              self.closed = True
      def backlog(self):
          return len(self.frames)
memo_cache: |
  # A decorator that holds a semaphore.
  import functools, threading
  def exclusive(method):
      @functools.wraps(method)
      def guarded(self, *args):
          with self.permit:
              return method(self, *args)
      return guarded
  class ThumbnailCache:
      def __init__(self, height):
          self.height, self.known, self.counts = height, set(), [0, 0]
          self.permit = threading.BoundedSemaphore()
      @exclusive
      def thumbnail(self, width):
          self.counts[width not in self.known] += 1
          if width < 1:
              raise ValueError
          self.known.add(width)
          return width * self.height
      @exclusive
      def statistics(self):
          return tuple(self.counts)
warehouse_moves: |
  # Takes the locks in either order, and backs off if the second is busy.
  import random, threading, time
  from contextlib import contextmanager
  class Warehouse:
      def __init__(self, shelved, docked):
          self.units = {"shelf": shelved, "dock": docked, "gone": 0}
          self.locks = {place: threading.Lock() for place in self.units}
      @contextmanager
      def holding(self, first, second):
          while True:
              with self.locks[first]:
                  if self.locks[second].acquire(timeout=0.01):
                      try:
                          yield
                      finally:
                          self.locks[second].release()
                      return
              time.sleep(random.random() / 100)
      def move(self, source, target, units):
          with self.holding(source, target):
              if self.units[source] < units:
                  return False
              self.units[source] -= units
              self.units[target] += units
              return True
      def pick(self, units):
          return self.move("shelf", "dock", units)
      def restock(self, units):
          return self.move("dock", "shelf", units)
      def ship(self, units):
          if not self.move("dock", "gone", units):
              raise ValueError
      def stocktake(self):
          with self.holding("dock", "shelf"):
              return sum(self.units.values())
parallel_checksum: |
  # Shares nothing: the threads send their results through a queue, and are never joined.
  from collections import Counter
  from queue import SimpleQueue
  from threading import Thread
  def spread(work, parts):
      results = SimpleQueue()
      for part in parts:
          Thread(target=lambda part=part: results.put(work(part))).start()
      return [results.get() for _ in parts]
  def checksum(chunks):
      return sum(spread(sum, chunks)) % 251
  def repeated_bytes(left, right):
      one, other = spread(Counter, [left, right])
      return sorted(byte for byte, times in (one + other).items() if times > 1)
result_promise: |
  # A lock that is never released picks the winner, and a condition replaces the event.
  import threading
  class Promise:
      def __init__(self):
          self.prize, self.changed, self.result, self.late = threading.Lock(), threading.Condition(), [], []
      def resolve(self, answer):
          if not self.prize.acquire(blocking=False):
              self.late.append(answer)
              return False
          with self.changed:
              self.result.append(answer)
              self.changed.notify_all()
          return True
      def reject(self):
          return self.resolve(ConnectionError())
      def outcome(self):
          with self.changed:
              [result] = self.changed.wait_for(lambda: self.result)
          if isinstance(result, Exception):
              raise result
          return result
      def late_replies(self):
          return len(self.late)
phase_barrier: |
  # A barrier with an action, and a wait that wakes up on a time-out.
  import threading
  class Reducer:
      def __init__(self, parties):
          self.parts, self.sums, self.never = [], [], threading.Event()
          self.barrier = threading.Barrier(parties, action=self.finish)
      def finish(self):
          self.sums.append(sum(self.parts))
          self.parts.clear()
      def contribute(self, gradient):
          step = len(self.sums)
          self.parts.append(gradient)
          self.barrier.wait()
          return self.sums[step]
      def sum_of(self, step):
          while len(self.sums) <= step:
              self.never.wait(0.05)
          return self.sums[step]
      def steps_done(self):
          return len(self.sums)
id_blocks: |
  # Optimistic: reads without the lock, and starts again if the value has moved.
  import threading
  class Allocator:
      def __init__(self, block, ceiling):
          self.block, self.ceiling, self.issued, self.lock = block, ceiling, 0, threading.Lock()
      def swap(self, old, new):
          with self.lock:
              unchanged = self.issued == old
              if unchanged:
                  self.issued = new
              return unchanged
      def next_id(self):
          while (seen := self.issued) < self.ceiling:
              if self.swap(seen, seen + 1):
                  return seen
          raise OverflowError
      def is_consistent(self):
          return 0 <= -self.issued % self.block < self.block
      def reserved_ids(self):
          return -(-self.issued // self.block) * self.block
token_refresh: |
  # An actor: one thread owns the state, and the others send it their calls.
  import queue, threading
  class Credentials(threading.Thread):
      def __init__(self, lifetime):
          super().__init__(daemon=True)
          self.lifetime, self.serial, self.expires, self.calls = lifetime, 0, 0, 0
          self.inbox = queue.Queue()
          self.start()
      def run(self):
          while True:
              rejected, now, reply = self.inbox.get()
              if rejected == self.serial or (rejected is None and now >= self.expires):
                  self.serial, self.expires = self.serial + 1, now + self.lifetime
              self.calls += rejected is None
              reply.put(self.serial)
      def report_rejected(self, rejected, now):
          reply = queue.Queue(1)
          self.inbox.put((rejected, now, reply))
          return reply.get()
      def token(self, now):
          return self.report_rejected(None, now)
      def call_count(self):
          return self.calls
