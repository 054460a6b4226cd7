//go:build !js

package acpclient

import "time"

// watch is a timer that measures silence.
type watch struct {
	*time.Timer
	limit time.Duration
}

// onSilence calls do when the agent has said nothing for a while, and is not
// waiting for the user, until stop.
func (l *link) onSilence(limit time.Duration, do func()) (stop func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w := &watch{limit: limit, Timer: time.AfterFunc(limit, func() {
		l.mu.Lock()
		silent := l.excused == 0
		l.mu.Unlock()
		if silent {
			do()
		}
	})}
	l.silence = w
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		w.Stop()
		l.silence = nil
	}
}

func (l *link) heard() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.silence != nil {
		l.silence.Reset(l.silence.limit)
	}
}

// excuseSilence is for while the agent waits on the host, until resume.
func (l *link) excuseSilence() (resume func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.excused++
	return func() {
		l.mu.Lock()
		l.excused--
		l.mu.Unlock()
		l.heard()
	}
}
