#!/bin/sh
# A one-node Slurm for the tests, with its files in the folder $1. Run it in network, host name and
# process namespaces of its own: it then listens on a private loopback, and ends with this script.
# It prints "ready", and runs until its input closes.
set -eu
cd "$1"
hostname localhost
ip link set lo up
ip addr add 127.0.0.2/8 dev lo

head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
munged --foreground --force --key-file="$1/munge.key" --socket="$1/munge.socket" \
    --pid-file="$1/munge.pid" --seed-file="$1/munge.seed" >munged.log 2>&1 &

mkdir state spool
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$1/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=test Nodes=localhost Default=YES State=UP
CONF
export SLURM_CONF="$1/slurm.conf"

tries=0
until [ -S munge.socket ] || [ $((tries += 1)) -gt 50 ]; do sleep 0.1; done
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &
until [ "$(timeout 5 sinfo -h -o %t 2>/dev/null)" = idle ]; do
    [ $((tries += 1)) -lt 70 ] || exit 1
    sleep 0.2
done
echo ready
cat >/dev/null
