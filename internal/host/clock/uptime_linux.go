package clock

import (
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

var bootID = sync.OnceValue(func() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // none is an answer too
	return strings.TrimSpace(string(id))
})

// systemUptime counts sleep, which Go's monotonic clock does not.
func systemUptime() (boot string, uptime time.Duration, ok bool) {
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_BOOTTIME, &now)
	return bootID(), time.Duration(now.Nano()), err == nil && bootID() != ""
}
