package keeper

import (
	"errors"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// Executable names the running binary even after its file has been replaced.
func Executable() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans makes the keeper the parent of every descendant that loses its
// own, so that neither setsid nor a double fork gets a process out of reach.
func adoptOrphans(attr *syscall.SysProcAttr) error {
	attr.Pdeathsig = syscall.SIGKILL
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// killOrphans kills the keeper's children a generation at a time: each death
// hands it the next. It gives up on those that it may not signal.
func killOrphans() {
	for isParent(unix.P_ALL, 0) {
		var killed []int
		for _, pid := range children() {
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				killed = append(killed, pid)
			}
		}
		if len(killed) == 0 {
			return
		}
		for _, pid := range killed {
			_, _ = syscall.Wait4(pid, nil, 0, nil)
		}
	}
}

func children() (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && isParent(unix.P_PID, pid) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// isParent reports whether waitid would have a child to wait for.
func isParent(idType, id int) bool {
	err := unix.Waitid(idType, id, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil)
	return !errors.Is(err, unix.ECHILD)
}
