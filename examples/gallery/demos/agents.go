package demos

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/sessions"
)

// Agents is the choice of agent, in each of its states.
type Agents struct {
	app.Compo
	Locale locales.Locale

	chosen int
}

var agents = []sessions.Agent{{ID: "sh", Name: "Shell"}, {ID: "codex", Name: "Codex"}, {ID: "qwen", Name: "Qwen Code", Detail: "qwen --model qwen3-coder-plus"}}

// Render implements app.Composer.
func (d *Agents) Render() app.UI {
	t := messages.In(d.Locale)
	picker := func(locked bool, failure error) app.UI {
		return &sessions.AgentSelect{Agents: agents, Value: agents[d.chosen], Locked: locked, Locale: d.Locale, Select: func(id string) error {
			if roundTrip(); failure == nil {
				d.chosen = slices.IndexFunc(agents, func(a sessions.Agent) bool { return a.ID == id })
			}
			return failure
		}}
	}
	return column(
		state(t.Get("state.ready"), picker(false, nil)),
		state(t.Get("state.failing"), picker(false, messages.Text("failure").Err())),
		state(t.Get("state.locked"), picker(true, nil)),
	)
}
