//go:build !js

package chromium

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// dom reaches nodes for one query. Its handles are remote object ids, released
// together so that looking at a node does not keep it alive.
type dom struct {
	tab     *tab
	ctx     context.Context
	group   string
	settled bool
}

type remoteObject struct {
	ObjectID    string
	Description string
	Value       json.RawMessage
}

func (o remoteObject) json() json.RawMessage {
	if o.Value == nil {
		return json.RawMessage("null")
	}
	return o.Value
}

type evaluation struct {
	Result           remoteObject
	ExceptionDetails *struct {
		Text      string
		Exception remoteObject
	}
}

func (e evaluation) err() error {
	if e.ExceptionDetails == nil {
		return nil
	}
	thrown := e.ExceptionDetails.Exception
	return errors.New(e.ExceptionDetails.Text + " " + thrown.Description + string(thrown.Value))
}

func (t *tab) Query(query driver.Query) (json.RawMessage, error) {
	if len(query.Path) == 0 && !query.Describe {
		return t.queryDocument(query.Script)
	}
	d := &dom{tab: t, group: rand.Text(), settled: query.Settled}
	defer func() { _ = t.call("Runtime.releaseObjectGroup", params{"objectGroup": d.group}, nil) }()
	t.mu.Lock()
	d.ctx = t.document
	t.mu.Unlock()
	return driver.Run(d, query)
}

// queryDocument takes one call instead of three, since it needs no handle.
func (t *tab) queryDocument(script string) (json.RawMessage, error) {
	var out evaluation
	err := t.call("Runtime.evaluate", params{
		"expression": "(" + script + ")(document)", "awaitPromise": true, "returnByValue": true,
		"allowUnsafeEvalBlockedByCSP": false,
	}, &out)
	return out.Result.json(), cmp.Or(err, out.err())
}

func (d *dom) evaluate(method string, in params) (remoteObject, error) {
	in["objectGroup"] = d.group
	var out evaluation
	if err := d.tab.call(method, in, &out); err != nil {
		return remoteObject{}, err
	}
	return out.Result, out.err()
}

func (d *dom) Document() (string, error) {
	document, err := d.evaluate("Runtime.evaluate", params{"expression": "document"})
	return document.ObjectID, err
}

func (d *dom) ByRole(root, role, name string) ([]string, error) {
	if role == "img" {
		role = "image" // its synonym, and the only one that Chromium reports
	}
	if d.settled {
		// Chromium answers when it next updates the tree: at the next frame, or as
		// soon as a later call reads it. If that call gets ahead, the frame still comes.
		hurry := time.AfterFunc(time.Millisecond/2, func() { _ = d.tab.callIn(d.ctx, "Accessibility.getRootAXNode", nil, nil) })
		defer hurry.Stop()
	}
	var out struct{ Nodes []axNode }
	if err := d.tab.callIn(d.ctx, "Accessibility.queryAXTree", params{"objectId": root, "role": role}, &out); err != nil {
		return nil, err
	}
	var found []string
	for _, node := range out.Nodes {
		if node.Ignored || node.BackendDOMNodeID == 0 || !driver.Match(name, node.Name.String()) {
			continue
		}
		handle, err := d.resolve(node.BackendDOMNodeID)
		if err != nil {
			return nil, err
		}
		found = append(found, handle)
	}
	return found, nil
}

func (d *dom) Description(node string) (string, error) {
	var out struct{ Nodes []axNode }
	if err := d.tab.callIn(d.ctx, "Accessibility.getPartialAXTree", params{"objectId": node, "fetchRelatives": false}, &out); err != nil {
		return "", err
	}
	if len(out.Nodes) == 0 || out.Nodes[0].Ignored {
		return "", errors.New("it is not in the accessibility tree")
	}
	return out.Nodes[0].Description.String(), nil
}

func (d *dom) resolve(backendID int) (string, error) {
	var out struct{ Object remoteObject }
	err := d.tab.call("DOM.resolveNode", params{"backendNodeId": backendID, "objectGroup": d.group}, &out)
	return out.Object.ObjectID, err
}

func (d *dom) Select(root, script string) ([]string, error) {
	array, err := d.evaluate("Runtime.callFunctionOn", params{"objectId": root, "functionDeclaration": script, "arguments": arguments(root)})
	if err != nil {
		return nil, err
	}
	var out struct {
		Result []struct{ Value remoteObject }
	}
	err = d.tab.call("Runtime.getProperties", params{"objectId": array.ObjectID, "ownProperties": true}, &out)
	var found []string
	for _, property := range out.Result {
		if property.Value.ObjectID != "" { // all but the length
			found = append(found, property.Value.ObjectID)
		}
	}
	return found, err
}

func (d *dom) Content(iframe string) (string, error) {
	var out struct {
		Node struct{ ContentDocument *struct{ BackendNodeID int } }
	}
	if err := d.tab.call("DOM.describeNode", params{"objectId": iframe}, &out); err != nil {
		return "", err
	}
	if out.Node.ContentDocument == nil {
		return "", errors.New("the element holds no document")
	}
	return d.resolve(out.Node.ContentDocument.BackendNodeID)
}

func (d *dom) Call(document, script string, nodes []string) (json.RawMessage, error) {
	result, err := d.evaluate("Runtime.callFunctionOn", params{
		"objectId": document, "functionDeclaration": script, "arguments": arguments(nodes...),
		"awaitPromise": true, "returnByValue": true,
	})
	return result.json(), err
}

func arguments(handles ...string) []params {
	list := make([]params, len(handles))
	for i, handle := range handles {
		list[i] = params{"objectId": handle}
	}
	return list
}
