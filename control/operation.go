package control

import (
	"context"
	"fmt"
	"reflect"
	"regexp"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

// Risk is how much harm an operation can do.
type Risk string

// Read and Write run at once. Dangerous takes two answers from a plugin's call:
// the plugin's, then the user's.
const (
	Read      Risk = "read"
	Write     Risk = "write"
	Dangerous Risk = "dangerous"
)

// Definition describes an operation with arguments A and result R.
//
// A is a struct of string, int and bool fields, each with a json tag. A field
// is required unless that tag says omitempty. These tags say more:
//
//	doc:"What it is for."   for schemas and reference pages
//	enum:"red,green"        the only values that a string may have
//	max:"200"               the most characters in a string, or the highest int
//
// An int is never negative, and a required string is never blank.
type Definition[A, R any] struct {
	// ID has the form "noun/verb".
	ID string
	// Description is shown in the consent prompt.
	Description locales.Text
	Risk        Risk
	// UserOnly keeps the operation from plugins and MCP, to whom it does not exist.
	UserOnly bool
	// Escalation says, for reference pages, when Review raises the risk.
	Escalation string
	// Review, if set, weighs valid arguments against the state of things, before
	// anyone is asked and again while they are. It must change nothing. An error
	// refuses the call.
	Review func(Caller, A) (Review, error)
	// Run does the work. State can change after Review, so what matters must be
	// checked again here, under the lock that guards it.
	Run func(context.Context, Call, A) (R, error)
}

// Review is what one call would do.
type Review struct {
	// Dangerous raises the risk of this call.
	Dangerous bool
	// FullAccess marks a route into Full access. The call is dangerous, and
	// allowing it also takes an acknowledgement.
	FullAccess bool
	// Warning does the same for another grave call, in the host's own words.
	Warning locales.Text
	// ReadIn is [ask.Prompt.ReadIn].
	ReadIn string
	// Protective marks a call that only takes access away. When it is the user's
	// own, it runs even if the audit cannot be written.
	Protective bool
	// Facts, if set, replaces the preview that is built from the arguments. Put
	// no text in it that a caller could have written, now or earlier.
	Facts []ask.Fact
	// Subject goes into the audit. Take it from what the host knows, not from the
	// arguments.
	Subject audit.Subject
}

// Call is what the gateway cleared.
type Call struct {
	Caller Caller
	// Risk is the risk at which the call passed, after any Review.
	Risk Risk

	grant   *grant
	subject *audit.Subject
	// id is set once the call has a Started entry.
	id string
}

// About replaces the Subject of the entry that ends the call, for one that makes
// what it is about. Call it before Run returns.
func (c Call) About(subject audit.Subject) {
	if c.subject != nil {
		*c.subject = subject
	}
}

// Revoked reports whether the caller's grant has ended since the call was cleared.
// Work that a revocation drops from a queue should ask this as it joins the queue.
func (c Call) Revoked() bool { return c.grant != nil && c.grant.standing.Err() != nil }

// Operation is a [Definition] ready for a [Gateway], which alone can run it.
type Operation struct {
	ID          string
	Description locales.Text
	Risk        Risk
	Escalation  string
	Params      []Param
	// Result is the type whose JSON form the operation returns.
	Result reflect.Type

	userOnly bool
	bind     func(Caller, []byte) (*boundCall, error)
}

// boundCall holds decoded arguments, so what is previewed is what runs.
type boundCall struct {
	Review
	// review brings Review up to date.
	review  func() error
	preview func() []ask.Fact
	run     func(context.Context, Call) (any, error)
}

var operationID = regexp.MustCompile(`^[a-z][a-zA-Z0-9]*/[a-z][a-zA-Z0-9]*$`)

// Define checks a definition and returns its operation. Like
// [regexp.MustCompile], it panics on a mistake in the program's own text.
func Define[A, R any](d Definition[A, R]) Operation {
	params, err := paramsOf(reflect.TypeFor[A]())
	switch {
	case err != nil:
		panic(fmt.Sprintf("control: %s: %v", d.ID, err))
	case !operationID.MatchString(d.ID):
		panic(fmt.Sprintf("control: the id %q is not of the form noun/verb", d.ID))
	case d.Risk != Read && d.Risk != Write && d.Risk != Dangerous:
		panic(fmt.Sprintf("control: %s: the risk must be Read, Write or Dangerous", d.ID))
	case d.Description.In(locales.English) == "" || d.Run == nil:
		panic(fmt.Sprintf("control: %s needs an English Description and a Run", d.ID))
	}
	bind := func(caller Caller, raw []byte) (*boundCall, error) {
		var args A
		fields := reflect.ValueOf(&args).Elem()
		if err := decodeArgs(raw, params, fields); err != nil {
			return nil, err
		}
		bound := &boundCall{
			preview: func() []ask.Fact { return previewArgs(params, fields) },
			run:     func(ctx context.Context, call Call) (any, error) { return d.Run(ctx, call, args) },
		}
		bound.review = func() (err error) {
			if d.Review != nil {
				bound.Review, err = d.Review(caller, args)
			}
			return err
		}
		return bound, bound.review()
	}
	return Operation{
		ID: d.ID, Description: d.Description, Risk: d.Risk, Escalation: d.Escalation,
		Params: params, Result: reflect.TypeFor[R](), userOnly: d.UserOnly, bind: bind,
	}
}
