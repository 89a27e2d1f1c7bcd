/** Questions about Linux, each with the file that answers it. Model-labelled. */
export const LINUX_QUESTIONS = Object.entries({
  "how does the scheduler pick the next task to run": "kernel/sched/core.c",
  "which process is killed when memory runs out": "mm/oom_kill.c",
  "tcp retransmission timer expires": "net/ipv4/tcp_timer.c",
  "copy on write page fault handling": "mm/memory.c",
  "how are symbolic links followed during path lookup": "fs/namei.c",
  "load an ELF executable and its interpreter": "fs/binfmt_elf.c",
  "deliver a signal to a thread group": "kernel/signal.c",
  "ext4 allocates multiple blocks with a buddy bitmap": "fs/ext4/mballoc.c",
  "usb hub port reset and device enumeration": "drivers/usb/core/hub.c",
  "rebalance a red black tree after insertion": "lib/rbtree.c",
  "wake up waiters on a futex": "kernel/futex/waitwake.c",
  "throttle a process that dirties pages too fast": "mm/page-writeback.c",
  "nvme pci queue timeout and controller reset": "drivers/nvme/host/pci.c",
  "verify that a bpf program does not access memory out of bounds": "kernel/bpf/verifier.c",
  "reassemble ipv4 fragments": "net/ipv4/ip_fragment.c",
  "epoll wait for ready events": "fs/eventpoll.c",
  "parse the kernel command line parameters": "kernel/params.c",
  "detect a deadlock from the order in which locks are taken": "kernel/locking/lockdep.c",
  try_to_wake_up: "kernel/sched/core.c",
  KmemCacheCreate: "mm/slab_common.c",
}).map(([query, path]) => ({ query, relevant: [{ path }] }));

/** Made up for this benchmark. */
export const LINUX_REPORT = `NULL pointer dereference in ext4 when writing back delayed allocations after an online resize

We grow a mounted ext4 file system with resize2fs while a database keeps appending to large files. About one time in
twenty the flusher thread crashes a few seconds after the resize has finished, and the machine has to be rebooted. The
file system is on a thin LVM volume over NVMe, mounted with data=ordered and discard. fsck finds nothing afterwards.

BUG: kernel NULL pointer dereference, address: 0000000000000018
#PF: supervisor read access in kernel mode
Oops: 0000 [#1] PREEMPT SMP NOPTI
Workqueue: writeback wb_workfn (flush-253:4)
RIP: 0010:ext4_mb_load_buddy_gfp+0x4c/0x3d0
Call Trace:
 ext4_mb_regular_allocator+0x2d1/0xe60
 ext4_mb_new_blocks+0x9a2/0x1040
 ext4_ext_map_blocks+0x5f3/0x1860
 ext4_map_blocks+0x18d/0x5c0
 ext4_writepages+0x7a1/0xfd0
 do_writepages+0xbd/0x1c0
 __writeback_single_inode+0x3d/0x360
 writeback_sb_inodes+0x1ed/0x4a0
 wb_writeback+0x1d8/0x2a0
 wb_workfn+0x30a/0x4e0
 process_one_work+0x1c7/0x380
 worker_thread+0x4d/0x380
 kthread+0xda/0x100
 ret_from_fork+0x22/0x30

It looks as if the group count is raised before the group info for the new block groups has been published, so that the
allocator scans a group whose buddy cache does not exist yet. Mounting with nodelalloc makes it rarer, but not impossible.
`;
