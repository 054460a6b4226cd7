package control

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

// Auditor keeps the record. Record must not return nil for an [audit.Started]
// entry until it is on disk. It is called from many goroutines.
type Auditor interface {
	Record(audit.Entry) error
}

// Config is what a [Gateway] is built from.
type Config struct {
	Catalog []Operation
	// Consent asks the user. Without one, a plugin's dangerous calls are refused.
	Consent Consent
	// Audit may be nil, to keep no record.
	Audit Auditor
}

// Gateway is the one way to a catalog's operations. It is safe for concurrent
// use.
type Gateway struct {
	config Config
	// floor is held by the one call whose prompt is showing.
	floor chan struct{}

	mu     sync.Mutex
	grants map[Caller]*grant
}

// What the audit says in place of an operation's id.
const (
	unknownOperation = "unknown"
	listOperations   = "desktop/operations"
)

// NewGateway returns a gateway with no grants. It panics if an operation did
// not come from [Define], or shares its id with another.
func NewGateway(config Config) *Gateway {
	config.Catalog = slices.Clone(config.Catalog)
	g := &Gateway{config: config, floor: make(chan struct{}, 1), grants: map[Caller]*grant{}}
	for i, op := range config.Catalog {
		if op.bind == nil || g.find(op.ID) != &config.Catalog[i] {
			panic(fmt.Sprintf("control: operation %q is repeated, or was not made by Define", op.ID))
		}
	}
	return g
}

// Catalog returns the operations that others than the user can call, for a host
// that describes them.
func (g *Gateway) Catalog() []Operation {
	return slices.DeleteFunc(slices.Clone(g.config.Catalog), func(op Operation) bool { return op.userOnly })
}

// Operations is [Gateway.Catalog] as a call: it needs a grant, and is audited.
func (g *Gateway) Operations(caller Caller) ([]Operation, error) {
	_, err := g.admit(caller)
	g.finish(Call{Caller: caller, Risk: Read, subject: &audit.Subject{}}, listOperations, err)
	if err != nil {
		return nil, err
	}
	return g.Catalog(), nil
}

// Invoke takes a call through the gateway's steps, and returns its result as
// JSON. End ctx when the caller stops waiting: its prompt is then withdrawn.
func (g *Gateway) Invoke(ctx context.Context, caller Caller, request Request) (json.RawMessage, error) {
	call, id := Call{Caller: caller, subject: &audit.Subject{}}, unknownOperation
	op := g.find(request.Operation)
	if op != nil {
		call.Risk, id = op.Risk, op.ID
		if op.userOnly && caller != User {
			op = nil
		}
	}
	result, err := g.pass(ctx, &call, op, request)
	g.finish(call, id, err)
	return result, err
}

// pass is the six steps. It completes call with what the review finds.
func (g *Gateway) pass(ctx context.Context, call *Call, op *Operation, request Request) (json.RawMessage, error) {
	grant, err := g.admit(call.Caller)
	switch {
	case err != nil:
		return nil, err
	case request.Err != nil:
		return nil, request.Err
	case op == nil:
		return nil, refuse(NotFound, "operation.unknown", "Name", quoted(request.Operation))
	}
	bound, err := op.bind(call.Caller, request.Args)
	if bound != nil {
		*call.subject = bound.Subject
		if bound.Dangerous || bound.FullAccess || bound.Warning != nil {
			call.Risk = Dangerous
		}
	}
	if err != nil {
		return nil, err
	}

	if call.Risk == Dangerous {
		if call.Caller != User && !request.Confirm {
			return nil, refuse(ConfirmationRequired, "confirm.required", "Name", op.ID)
		}
		if grant != nil {
			if err := g.obtainConsent(ctx, grant, newQuestion(grant.plugin, op, bound)); err != nil {
				return nil, err
			}
			*call.subject = bound.Subject
		}
		call.id = audit.NewCall()
		if err := g.record(*call, op.ID, audit.Started); err != nil && (call.Caller != User || !bound.Protective) {
			return nil, Unaudited(err)
		}
	}

	if call.grant = grant; ctx.Err() != nil || call.Revoked() {
		return nil, withdrawn()
	}
	result, err := bound.run(ctx, *call)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// Unaudited returns the refusal of a dangerous change whose [audit.Started]
// entry could not be written.
func Unaudited(cause error) error {
	return refuse(StorageFailed, "audit.failed", "Cause", cause.Error())
}

func (g *Gateway) find(id string) *Operation {
	for i := range g.config.Catalog {
		if op := &g.config.Catalog[i]; op.ID == id {
			return op
		}
	}
	return nil
}

// finish records how a call ended. Of the user's own, only dangerous ones count.
func (g *Gateway) finish(call Call, id string, err error) {
	if call.Caller == User && call.Risk != Dangerous {
		return
	}
	call.subject.Reason = cmp.Or(reasonOf(err), call.subject.Reason)
	if call.subject.Reason == "" && CodeOf(err) == PermissionDenied {
		call.subject.Reason = audit.Forbidden // by the operation itself
	}
	// The call is over, so a failure here can no longer refuse it.
	_ = g.record(call, id, Outcome(err))
}

// Outcome returns what the audit says of a call that ended with err.
func Outcome(err error) string {
	if err != nil {
		return string(CodeOf(err))
	}
	return audit.OK
}

func (g *Gateway) record(call Call, id, outcome string) error {
	if g.config.Audit == nil {
		return nil
	}
	caller := call.Caller
	if _, plugin := caller.PluginID(); !plugin && caller != User && caller != MCP {
		caller = "unknown"
	}
	return g.config.Audit.Record(audit.Entry{
		Time: time.Now().UTC(), Caller: string(caller), Operation: id, Risk: string(call.Risk), Outcome: outcome,
		Subject: *call.subject, Call: call.id,
	})
}

// Summary is an operation as desktop.operations() lists it.
type Summary struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Risk        Risk   `json:"risk"`
}

// Summary describes the operation in English.
func (op Operation) Summary() Summary {
	return Summary{ID: op.ID, Description: op.Description.In(locales.English), Risk: op.Risk}
}
