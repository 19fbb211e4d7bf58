"""A private Slurm cluster of one node, on loopback, run from a scratch folder."""
import contextlib
import getpass
import ipaddress
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PATH = os.environ["PATH"] + os.pathsep + "/usr/sbin"
PROGRAMS = "munged", "slurmctld", "slurmd", "sbatch"

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr={address} CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
"""


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)


class Cluster:
    def __init__(self, configuration):
        self.environment = os.environ | {"SLURM_CONF": str(configuration), "PATH": PATH}

    def run(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True,
                              check=True).stdout

    def states(self, job):
        """The state of a job, or of each of its tasks."""
        return self.run("squeue", "--noheader", "--array", "--states=all", "--format=%T",
                        f"--jobs={job}").split()

    def finish(self, job):
        wait_until(lambda: set(self.states(job)) <= {"COMPLETED", "FAILED", "CANCELLED"},
                   f"job {job}")
        return self.states(job)


def loopback_address():
    """Slurm listens on whatever its host's name resolves to."""
    with contextlib.suppress(OSError):
        address = socket.gethostbyname(socket.gethostname())
        if ipaddress.ip_address(address).is_loopback:
            return address
    pytest.skip("this host's name is not a loopback address")


def free_ports(address):
    with socket.create_server((address, 0)) as first, socket.create_server((address, 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


@contextlib.contextmanager
def running_cluster():
    if not all(shutil.which(program, path=PATH) for program in PROGRAMS):
        pytest.skip("Slurm is not installed; tools/packages extra installs it")
    address = loopback_address()

    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name in "state", "spool":
            (folder / name).mkdir()
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        (folder / "slurm.conf").write_text(CONFIGURATION.format(
            address=address, ports=free_ports(address), user=getpass.getuser(), folder=folder))
        cluster = Cluster(folder / "slurm.conf")

        def start(*command):
            daemon = stack.enter_context(subprocess.Popen(command, env=cluster.environment))
            stack.callback(daemon.terminate)

        start("munged", "--foreground", "--force",
              *(f"--{flag}={folder}/munge.{name}" for flag, name in [
                  ("socket", "socket"), ("key-file", "key"), ("pid-file", "pid"),
                  ("seed-file", "seed")]))
        wait_until((folder / "munge.socket").exists, "munged")
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node")
        wait_until(lambda: cluster.run("sinfo", "--noheader", "--format=%T").strip() == "idle",
                   "the node")
        stack.callback(cluster.run, "scancel", "--partition=all")
        yield cluster
