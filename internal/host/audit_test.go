//go:build !js

package host_test

import (
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/wire"
)

func (r *rig) expectRefusal(want string) {
	r.t.Helper()
	r.audit.mu.Lock()
	defer r.audit.mu.Unlock()
	if r.audit.refusal != want {
		r.t.Errorf("the reason is %q, want %q", r.audit.refusal, want)
	}
}

func TestTheAuditSaysWhyAnAgentWasRefused(t *testing.T) {
	run(t, func(r *rig) {
		var ended func()
		r.prompt(control.User, "a")
		rejected := r.askOutside(&ended)
		r.must(r.answer(1, wire.Reject))
		r.expectAnswers("no", rejected)
		r.expectRefusal(audit.Rejected)

		r.session.Refused(mirror)
		r.expectRefusal(audit.Forbidden)

		stopped := r.askOutside(&ended)
		r.endTurn(nil)
		r.expectAnswers("no", stopped)
		r.expectRefusal(audit.Withdrawn)
	})
}

func TestAQuestionSaysWhatWouldRunUnconfined(t *testing.T) {
	for _, by := range []agent.Enforcement{agent.Sandboxed, agent.Asking} {
		run(t, func(r *rig) {
			var ended func()
			r.enforcement = by
			r.prompt(control.User, "a")
			r.ask()
			r.askOutside(&ended)
			r.offer(r.never)
			for id := 1; id <= 3; id++ {
				q, err := r.Question(plugin, id, wire.Approve)
				if err != nil || q.Outside != (id == 2) || q.Held != (id == 3) || q.Unconfined != (by != agent.Sandboxed) {
					t.Errorf("%v, request %d: %+v, %v", by, id, q, err)
				}
			}
		})
	}
}
