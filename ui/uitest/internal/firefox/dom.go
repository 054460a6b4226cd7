//go:build !js

package firefox

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

// node is a handle: a node's id, in a tab or one of its frames.
type node struct{ context, id string }

type remoteValue struct {
	SharedID string
	Value    json.RawMessage
}

// shallow keeps Firefox from sending a node's children along with it.
var shallow = params{"maxDomDepth": 0}

func (t *tab) Query(query driver.Query) (json.RawMessage, error) {
	if err := t.activate(); err != nil {
		return nil, err
	}
	return driver.Run(t, query)
}

func references(nodes ...node) []params {
	list := make([]params, len(nodes))
	for i, n := range nodes {
		list[i] = params{"sharedId": n.id}
	}
	return list
}

func handles(context string, values []remoteValue) []node {
	nodes := make([]node, len(values))
	for i, value := range values {
		nodes[i] = node{context, value.SharedID}
	}
	return nodes
}

func (t *tab) run(context, script string, nodes ...node) (remoteValue, error) {
	var out struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	err := t.browser.conn.call("script.callFunction", params{
		"target": params{"context": context}, "functionDeclaration": script, "arguments": references(nodes...),
		"awaitPromise": true, "serializationOptions": shallow,
	}, &out)
	if out.ExceptionDetails != nil {
		err = errors.New(out.ExceptionDetails.Text)
	}
	return out.Result, err
}

func (t *tab) documentOf(context string) (node, error) {
	document, err := t.run(context, "() => document")
	return node{context, document.SharedID}, err
}

func (t *tab) Document() (node, error) { return t.documentOf(t.context) }

func (t *tab) Content(iframe node) (node, error) {
	result, err := t.run(iframe.context, "frame => frame.contentWindow", iframe)
	if err != nil {
		return node{}, err
	}
	var window struct{ Context string }
	if err := json.Unmarshal(result.Value, &window); err != nil {
		return node{}, errors.New("the element holds no document")
	}
	return t.documentOf(window.Context)
}

func (t *tab) Select(root node, script string) ([]node, error) {
	array, err := t.run(root.context, script, root)
	if err != nil {
		return nil, err
	}
	var values []remoteValue
	err = json.Unmarshal(array.Value, &values)
	return handles(root.context, values), err
}

func (t *tab) Call(document node, script string, nodes []node) (json.RawMessage, error) {
	result, err := t.run(document.context, "async (...nodes) => JSON.stringify(await ("+script+")(...nodes) ?? null)", nodes...)
	if err != nil {
		return nil, err
	}
	var text string
	err = json.Unmarshal(result.Value, &text)
	return json.RawMessage(text), err
}

// ByRole leaves a whole name to Firefox. BiDi cannot read a name out, so a
// pattern is matched against one worked out from the usual sources.
func (t *tab) ByRole(root node, role, name string) ([]node, error) {
	want, pattern := params{"role": role}, strings.Contains(name, "*")
	if !pattern {
		want["name"] = name
	}
	var out struct{ Nodes []remoteValue }
	err := t.browser.conn.call("browsingContext.locateNodes", params{
		"context": root.context, "startNodes": references(root), "serializationOptions": shallow,
		"locator": params{"type": "accessibility", "value": want},
	}, &out)
	nodes := handles(root.context, out.Nodes)
	if err != nil || !pattern || name == "*" {
		return nodes, err
	}
	names, err := t.names(root, nodes)
	var found []node
	for i, got := range names {
		if driver.Match(name, got) {
			found = append(found, nodes[i])
		}
	}
	return found, err
}

const nameSources = `(...found) => found.map(el => {
	const labels = el.ariaLabelledByElements ?? [...el.labels ?? []];
	return (!el.ariaLabelledByElements && el.ariaLabel) || labels.map(label => label.textContent).join(" ") || el.innerText || el.title;
})`

func (t *tab) names(document node, nodes []node) (names []string, err error) {
	result, err := t.Call(document, nameSources, nodes)
	if err == nil {
		err = json.Unmarshal(result, &names)
	}
	return names, err
}

func (t *tab) Tree() (string, error) { return webdriver.Tree(t, t.names) }
