"""Where tasks run: local processes or a Dask cluster, both seen as executors that take one task at a time."""

import gc
import logging
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any

import loky

from reportgen.errors import InputError
from reportgen.tasks.versions import code_fingerprint

MAX_DEFAULT_JOBS = 16
CONNECT_SECONDS = 3
RESTART_SECONDS = 10

# One thread each: the tasks are the parallelism, and sums then add up in the same order on every run.
LIBRARY_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false --xla_backend_optimization_level=1",
    "NPROC": "1",
    "JAX_PLATFORMS": "cpu",
    "JAX_ENABLE_X64": "0",
    "KERAS_BACKEND": "jax",
    "MPLBACKEND": "agg",
}
# Keeps glibc from handing each temporary array back to the kernel, only to fault it in again
# in small pages.
ALLOCATOR_ENVIRONMENT = {
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
}


class LocalWorker(Executor):
    """One worker process, started on first use and replaced if it dies, so that a crash loses one task."""

    def __init__(self) -> None:
        self.pool: Any = None

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Start the process if there is none."""
        if self.pool is None:
            self.pool = loky.ProcessPoolExecutor(
                1,
                initializer=_start_local_worker,
                initargs=(os.getpid(),),
                env=LIBRARY_ENVIRONMENT | ALLOCATOR_ENVIRONMENT,
            )
        try:
            with _interrupts_deferred():
                future: Future[Any] = self.pool.submit(function, *args, **kwargs)
        except BrokenExecutor:
            self.shutdown()
            return self.submit(function, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the process, whatever it is doing."""
        if self.pool is not None:
            self.pool.shutdown(kill_workers=True)
            self.pool = None


class ClusterWorker(Executor):
    """A Dask cluster whose tasks fail once it has lost all its workers. Dask itself would wait for ever."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.executor = client.get_executor(pure=False)
        self.pending: set[Future[Any]] = set()
        self.is_over = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Raises RuntimeError if no worker is left."""
        if self.is_over.is_set():
            raise RuntimeError("the Dask cluster has lost all its workers")
        future: Future[Any] = Future()
        self.pending.add(future)

        def pass_on(remote: Future[Any]) -> None:
            self.pending.discard(future)
            with suppress(InvalidStateError):
                error = BrokenExecutor() if remote.cancelled() else remote.exception()
                if error:
                    future.set_exception(error)
                else:
                    future.set_result(remote.result())

        self.executor.submit(function, *args, **kwargs).add_done_callback(pass_on)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop watching, and fail what is still running."""
        self.is_over.set()
        for future in list(self.pending):
            with suppress(InvalidStateError):
                future.set_exception(BrokenExecutor())

    def _watch(self) -> None:
        while not self.is_over.wait(0.5):
            try:
                # A nanny restarts a worker within this time.
                self.client.wait_for_workers(1, timeout=RESTART_SECONDS)
            except Exception:
                self.shutdown()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A worker started within inherits the block, so Ctrl-C cannot reach it while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def local_workers(jobs: int | None) -> Iterator[Sequence[Executor]]:
    """`jobs` workers, or one for each core."""
    workers = [LocalWorker() for _ in range(jobs or min(loky.cpu_count(), MAX_DEFAULT_JOBS))]
    try:
        yield workers
    finally:
        for worker in workers:
            worker.shutdown()


@contextmanager
def cluster_workers(address: str) -> Iterator[Sequence[Executor]]:
    """One executor for each thread of the cluster. The scheduler itself reruns the tasks of a lost worker."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--scheduler needs Dask: pip install ".[dask]" in the project folder') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            fingerprints = set(client.run(code_fingerprint).values())
        except TimeoutError as error:
            raise InputError(f"the Dask scheduler at {address} has no workers") from error
        except ImportError:
            fingerprints = set()
        if fingerprints != {code_fingerprint()}:
            raise InputError(f"the workers at {address} need this same reportgen and the same libraries")
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        with ClusterWorker(client) as worker:
            yield [worker] * threads


def warm_up(worker: Executor, load: Callable[..., object], *args: object) -> None:
    """Have a worker start and load a library, while this process is busy with something else."""
    worker.submit(execute, _call_and_forget, load, *args)


def load_scikit_learn() -> None:
    """Without pandas, which it would spend a fifth of its start on, and which no task hands it."""
    if "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]
        try:
            import_module("sklearn.cluster")
        finally:
            del sys.modules["pandas"]


def _call_and_forget(load: Callable[..., object], *args: object) -> None:
    load(*args)
    # Libraries stay for good, so no search for garbage need see them. Loky makes one after the first task.
    gc.freeze()


def execute(function: Callable[..., Any], *args: Any) -> Any:
    """Runs in a worker of either kind."""
    _prepare_libraries()
    # What libraries warn of (no convergence, duplicate points) the study measures and reports itself.
    with warnings.catch_warnings(action="ignore"):
        return function(*args)


@cache
def _prepare_libraries() -> None:
    from threadpoolctl import threadpool_limits

    os.environ.update(LIBRARY_ENVIRONMENT)
    threadpool_limits(1)


def _start_local_worker(parent: int) -> None:
    # Ctrl-C reaches the whole process group; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.disable()
    gc.set_threshold(100_000)
    # Loky would take a loaded Keras for a leak, and restart the worker.
    loky.process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A killed parent cannot end its workers. They see it in being handed to another, except on Windows."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(1)
