//go:build !linux

package clock

import "time"

func systemUptime() (boot string, uptime time.Duration, ok bool) { return "", 0, false }
