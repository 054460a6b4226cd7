package conversation

import (
	"strconv"
	"time"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

// timeLeft words what is left of a preset. The description moves only by the minute,
// since some screen readers speak each change of it while the chip has the focus.
func timeLeft(t locales.Messages, d preset.Duration, ends time.Time) (note, description string) {
	switch {
	case d == preset.ThisTurn:
		return t.Get("access.turn"), t.Get("access.turn.description")
	case d == preset.UntilChanged || ends.IsZero():
		return "", ""
	}
	seconds := int((max(time.Until(ends), 0) + time.Second - 1) / time.Second)
	description = t.Get("access.left.minute")
	if seconds > 60 {
		description = t.Plural("access.left.minutes", (seconds+59)/60)
	}
	return t.Get("access.left", "Time", clockFace(seconds)), description
}

// clockFace writes 0:09, 14:59 or 1:00:00.
func clockFace(seconds int) string {
	sixtieths := func(n int) string { return ":" + strconv.Itoa(100 + n%60)[1:] }
	if seconds < 3600 {
		return strconv.Itoa(seconds/60) + sixtieths(seconds)
	}
	return strconv.Itoa(seconds/3600) + sixtieths(seconds/60) + sixtieths(seconds)
}
