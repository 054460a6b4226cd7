package conversation

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// Precondition is a risk that must be confirmed before a [Composer] sends anything.
type Precondition struct {
	// Key says what is being confirmed. A change of it revokes a confirmation.
	Key string
	// These are as for primitives.RiskConfirmation.
	Title, Description, AcknowledgeLabel, ConfirmLabel string
	Body                                               app.UI
	// Store records the confirmation. It is called on a goroutine of its own, and the
	// message is sent once it has succeeded.
	Store func() error
}

// confirmed is what a Composer's confirmation is for.
type confirmed struct{ session, key string }

// syncPrecondition revokes a confirmation that no longer applies. One that is being
// stored outlives its Precondition, since storing is what ends that.
func (c *Composer) syncPrecondition() {
	subject := confirmed{session: c.SessionID}
	if c.Precondition != nil {
		subject.key = c.Precondition.Key
	}
	c.confirming.Sync(subject, c.Locked || c.Precondition == nil)
	if c.Locked || c.SessionID != c.showing {
		c.confirming.Reset()
	}
}

// confirm leaves the draft where it is, so that no way out can lose it.
func (c *Composer) confirm(text string) {
	store := c.Precondition.Store
	c.confirming.Pick(text, true, func(string) job.Task { return dom.Background(c.ctx, store) }, func(err error) {
		if c.errs[c.showing] = err; err == nil && c.draft() == text && (c.takesImages() || len(c.attached(c.showing)) == 0) {
			c.send(text)
		}
	})
}

func (c *Composer) confirmation(t locales.Messages) app.UI {
	p := c.Precondition
	return dom.When(p != nil, func() app.UI {
		return c.confirming.Gate().Bind(&primitives.RiskConfirmation{
			Title:            p.Title,
			Description:      p.Description,
			Body:             p.Body,
			AcknowledgeLabel: p.AcknowledgeLabel,
			ConfirmLabel:     p.ConfirmLabel,
			CancelLabel:      t.Get("access.confirm.cancel"),
			CloseLabel:       t.Get("access.confirm.close"),
		})
	})
}
