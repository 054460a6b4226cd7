// Package clock measures time that has to run out whatever happens meanwhile: the
// computer sleeps, the host restarts, or someone sets the date.
package clock

import (
	"crypto/rand"
	"time"
)

// Reading is one moment by two clocks. It can be stored.
type Reading struct {
	// Wall counts sleep, but can be set.
	Wall time.Time `json:"wall"`
	// Uptime cannot be set, but compares only with that of the same Boot.
	Uptime time.Duration `json:"uptime"`
	Boot   string        `json:"boot"`
}

// Where the system gives no uptime, this process's own stands in for it.
var processID, processStart = rand.Text(), time.Now()

// Now reads the system's clocks.
func Now() Reading {
	now := time.Now()
	boot, uptime, ok := systemUptime()
	if !ok {
		boot, uptime = processID, now.Sub(processStart)
	}
	return Reading{Wall: now.Round(0).UTC(), Uptime: uptime, Boot: boot}
}

// Since returns the time from start to r, by whichever clock says more. It is not
// known if only the wall clock spans the two, since that may have been set back.
func (r Reading) Since(start Reading) (elapsed time.Duration, known bool) {
	if r.Boot != start.Boot || r.Uptime < start.Uptime {
		return 0, false
	}
	return max(r.Uptime-start.Uptime, r.Wall.Sub(start.Wall)), true
}

// Align moves start so that both clocks agree on the time since, if they are more
// than a second apart. What one has counted then survives a later change of date.
func (r Reading) Align(start Reading) (aligned Reading, moved bool) {
	elapsed, known := r.Since(start)
	aligned = Reading{Wall: r.Wall.Add(-elapsed), Uptime: r.Uptime - elapsed, Boot: r.Boot}
	if !known || max(start.Uptime-aligned.Uptime, start.Wall.Sub(aligned.Wall)) <= time.Second {
		return start, false
	}
	return aligned, true
}
