//go:build !js

package server

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

// relay is the unanswered calls that one tab has passed on from its panels.
type relay struct {
	mu      sync.Mutex
	lanes   map[string]*lane
	cancels map[int]context.CancelFunc
}

// lane is one panel's share, so that its flood holds up no other panel.
type lane struct {
	running      chan struct{}
	calls, bytes int
}

// relayCall starts a panel's call, and returns without waiting for it.
func (t *tab) relayCall(connection context.Context, id int, call wire.PluginCall) {
	if !t.server.Plugins.Has(call.Plugin) {
		t.reply(connection, id, nil, refuse(control.PermissionDenied, "plugin.unknown"))
		return
	}
	ctx, cancel := context.WithCancel(connection)
	lane := t.relay.add(id, call, cancel)
	if lane == nil {
		defer cancel()
		request := requestOf(call)
		request.Err = refuse(control.LimitExceeded, "limit.calls")
		_, err := t.server.Gateway.Invoke(ctx, control.Plugin(call.Plugin), request)
		t.reply(connection, id, nil, err)
		return
	}
	t.background.Go(func() {
		defer cancel()
		// The place is held until the reply is on its way, which bounds the results
		// in memory. A cancelled call still goes through, to be refused and audited.
		lane.running <- struct{}{}
		defer func() { <-lane.running }()
		result, err := t.callGateway(ctx, call)
		t.relay.remove(id, call)
		t.reply(connection, id, result, err)
	})
}

func (t *tab) callGateway(ctx context.Context, call wire.PluginCall) (json.RawMessage, error) {
	caller := control.Plugin(call.Plugin)
	if !call.List {
		return t.server.Gateway.Invoke(ctx, caller, requestOf(call))
	}
	operations, err := t.server.Gateway.Operations(caller)
	summaries := make([]control.Summary, len(operations))
	for i, op := range operations {
		summaries[i] = op.Summary()
	}
	return wire.Encode(summaries), err
}

func requestOf(call wire.PluginCall) control.Request {
	if call.Oversize {
		return control.Request{Err: control.TooLarge()}
	}
	return control.ParseRequest([]byte(call.Body))
}

// add returns the call's lane, or nil if that is full.
func (r *relay) add(id int, call wire.PluginCall, cancel context.CancelFunc) *lane {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lanes == nil {
		r.lanes, r.cancels = map[string]*lane{}, map[int]context.CancelFunc{}
	}
	l := r.lanes[call.Plugin]
	if l == nil {
		l = &lane{running: make(chan struct{}, limits.RunningCalls)}
		r.lanes[call.Plugin] = l
	}
	if l.calls == limits.PendingCalls || l.bytes+len(call.Body) > limits.PendingBytes {
		return nil
	}
	l.calls, l.bytes = l.calls+1, l.bytes+len(call.Body)
	r.cancels[id] = cancel
	return l
}

func (r *relay) remove(id int, call wire.PluginCall) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.lanes[call.Plugin]
	l.calls, l.bytes = l.calls-1, l.bytes-len(call.Body)
	delete(r.cancels, id)
}

func (r *relay) cancel(id int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cancel := r.cancels[id]; cancel != nil {
		cancel()
	}
}
