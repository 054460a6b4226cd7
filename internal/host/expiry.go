//go:build !js

package host

import (
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/preset"
)

// recheck is how often the clocks are read while Full access has a deadline. Go's
// timers stop while the computer sleeps, so one long timer could be hours late.
const recheck = time.Second

// reason is why Full access ended by itself, as the audit says it.
type reason string

const (
	timeUp    reason = "time-up"
	turnOver  reason = "turn-over"
	restarted reason = "restarted"
)

// countdown follows a session's deadline. It is zero while there is none.
type countdown struct {
	timer *time.Timer
	// ends is the deadline on Go's monotonic clock, from which tabs count down.
	ends time.Time
}

func (c *countdown) stop() {
	if c.timer != nil {
		c.timer.Stop()
	}
	*c = countdown{}
}

func (s *session) durationLocked() preset.Duration {
	if s.record.Timed == nil {
		return preset.UntilChanged
	}
	return s.record.Timed.Duration
}

func (s *session) hasDeadlineLocked() bool {
	return s.record.Timed != nil && s.record.Timed.Duration != preset.ThisTurn
}

// timeLeftLocked is for a session that has a deadline. What is not known counts as 0.
func (s *session) timeLeftLocked() (left time.Duration, known bool) {
	elapsed, known := s.host.now().Since(s.record.Timed.Start)
	if !known {
		return 0, false
	}
	return max(s.record.Timed.Duration.Length()-elapsed, 0), true
}

// expireLocked ends Full access if its deadline has passed, and otherwise returns the
// time left, if any. Whatever acts on the preset calls it, so a late timer costs nothing.
func (s *session) expireLocked() (left time.Duration) {
	if !s.hasDeadlineLocked() {
		return 0
	}
	left, known := s.timeLeftLocked()
	if !known {
		s.endFullAccessLocked(restarted)
	} else if left == 0 {
		s.endFullAccessLocked(timeUp)
	}
	return left
}

// watchLocked keeps a timer set only while there is a deadline, so an idle host
// without one never wakes.
func (s *session) watchLocked() {
	h, c := s.host, &s.countdown
	if h.closed || s.deletedLocked() {
		return
	}
	left := s.expireLocked()
	if left == 0 {
		return
	}
	if start, moved := h.now().Align(s.record.Timed.Start); moved {
		s.record.Timed = &store.Timed{Duration: s.record.Timed.Duration, Start: start}
		s.markUnsavedLocked()
	}
	if ends := time.Now().Add(left); ends.Sub(c.ends).Abs() > recheck {
		c.ends = ends // it is new, or sleep has put the tabs' own count out
		h.changes.Notify()
	}
	if c.timer != nil {
		c.timer.Stop()
	}
	c.timer = time.AfterFunc(min(left, recheck), func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		s.watchLocked()
	})
}

// resumeLocked takes up the Full access that the last run left. Nothing stored says
// whether a turn had begun, so one turn's worth counts as used.
func (s *session) resumeLocked() {
	if s.record.Working {
		s.interruptedLocked()
	}
	if s.durationLocked() == preset.ThisTurn {
		s.endFullAccessLocked(restarted)
	}
	s.watchLocked()
}

// endFullAccessLocked is a lowering like the user's: in force at once, whatever
// becomes of the audit and the store.
func (s *session) endFullAccessLocked(why reason) {
	if s.deletedLocked() {
		return
	}
	end := ending
	end.call = audit.NewCall()
	end.about = audit.Subject{Duration: string(s.durationLocked()), Reason: string(why), From: string(s.record.Preset), Preset: string(s.record.Before)}
	s.noteLocked(notice(messages.Text("ended."+string(why), "To", s.record.Before.Label())))
	s.lowerings++
	running := s.setPresetLocked(access{preset: s.record.Before})
	s.host.work.Go(func() {
		s.host.tell(running)
		_ = s.audit(end, audit.Started) // a full disk must not hold it up
		s.auditEnd(end, control.Outcome(s.saveLowering()))
	})
}
