//go:build !js

package catalog

import (
	"strconv"
	"time"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

// sessionFacts names a session by what only the host can write. The title is
// left out: a plugin can set it.
func sessionFacts(s host.Detail) []ask.Fact {
	facts := []ask.Fact{
		fact("fact.session", locales.Plain("#"+strconv.Itoa(s.Number))),
		fact("fact.id", locales.Plain(s.ID)),
		{Name: messages.Text("fact.created"), Value: age(time.Since(s.Created)), Drifts: true},
		fact("fact.entries", locales.Plain(strconv.Itoa(s.Entries))),
		presetFact("fact.preset", s.Preset),
	}
	if s.Duration != preset.UntilChanged {
		facts = append(facts, fact("fact.givenFor", s.Duration.Text()))
	}
	return facts
}

func fact(name string, value locales.Text) ask.Fact {
	return ask.Fact{Name: messages.Text(name), Value: value}
}

func presetFact(name string, value preset.Name) ask.Fact {
	return fact(name, locales.Plain(value.Label()))
}

// age counts in the largest unit that has passed.
func age(d time.Duration) locales.Text {
	for _, unit := range []struct {
		id   string
		size time.Duration
	}{{"age.days", 24 * time.Hour}, {"age.hours", time.Hour}, {"age.minutes", time.Minute}} {
		if count := int(d / unit.size); count > 0 {
			return messages.PluralText(unit.id, count)
		}
	}
	return messages.Text("age.now")
}
