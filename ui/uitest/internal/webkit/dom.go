//go:build !js

package webkit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

// node is WebDriver's reference to an element. The zero value is the document.
type node struct {
	ID string `json:"element-6066-11e4-a52e-4f735466cecf,omitempty"`
}

func (t *tab) Query(query driver.Query) (result json.RawMessage, err error) {
	err = t.with(func() error {
		result, err = driver.Run(t, query)
		return err
	})
	return result, err
}

// run calls a function of nodes, and awaits its result.
func (t *tab) run(script string, nodes []node, out any) error {
	var outcome struct {
		Result json.RawMessage
		Thrown string
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	t.scripts++
	go t.watch(ctx, t.scripts, cancel)
	err := t.postContext(ctx, "/execute/async", params{"args": append([]node{}, nodes...), "script": lastScript + " = " + strconv.Itoa(t.scripts) + `;
		` + problems + `;
		const $nodes = [...arguments], $done = $nodes.pop();
		(async () => (` + script + `
		)(...$nodes.map(node => node.nodeType ? node : document)))().then(result => $done({result}), error => $done({thrown: String(error)}));`,
	}, &outcome)
	if err != nil {
		return err
	}
	if outcome.Thrown != "" {
		return errors.New(outcome.Thrown)
	}
	return json.Unmarshal(outcome.Result, out)
}

const lastScript = `window[Symbol.for("uitest.script")]`

// watch ends the wait for a script whose document has gone, which WebKit may never
// answer. Scripts run in order, so a later one can tell.
func (t *tab) watch(ctx context.Context, script int, lost context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		go func() { // since this may get no answer either
			var last int
			if t.postContext(ctx, "/execute/sync", params{"args": []node{}, "script": "return " + lastScript}, &last) == nil && last != script {
				lost(errors.New("the page navigated"))
			}
		}()
	}
}

func (t *tab) Document() (node, error) { return node{}, nil }

// Content enters the frame, where the rest of the query then runs.
func (t *tab) Content(iframe node) (node, error) {
	t.inFrame = true
	return node{}, t.post("/frame", params{"id": iframe}, nil)
}

func (t *tab) Select(root node, script string) (found []node, err error) {
	err = t.run(script, []node{root}, &found)
	return found, err
}

func (t *tab) Call(_ node, script string, nodes []node) (json.RawMessage, error) {
	var text string
	err := t.run("async (...nodes) => JSON.stringify(await ("+script+")(...nodes) ?? null)", nodes, &text)
	return json.RawMessage(text), err
}

// likely narrows the search for the common roles, since WebKit is asked about one
// element at a time. For any other role it is asked about them all.
var likely = map[string]string{
	"alert": "", "alertdialog": "", "log": "", "menu": "", "menuitem": "", "menuitemradio": "", "switch": "", "tab": "",
	"button": "button, input, summary", "checkbox": "input", "combobox": "input, select", "dialog": "dialog",
	"heading": "h1, h2, h3, h4, h5, h6", "link": "a, area", "listbox": "select, datalist", "navigation": "nav",
	"option": "option", "paragraph": "p", "radio": "input", "status": "output", "textbox": "input, textarea, [contenteditable]",
}

// exposed leaves out what is hidden or behind a modal dialog, for which WebKit computes
// a role all the same. The dialog in front is the one that a pointer would hit.
const exposed = `root => {
	const front = document.elementFromPoint(0, 0)?.closest("dialog:modal");
	return [...root.querySelectorAll(%q)].filter(el =>
		el.checkVisibility({visibilityProperty: true}) && !el.closest("[aria-hidden=true], [inert]") && (!front || front.contains(el)));
}`

// ByRole goes by the role and name that WebKit computes.
func (t *tab) ByRole(root node, role, name string) (found []node, err error) {
	selector := "*"
	if elements, ok := likely[role]; ok {
		selector = fmt.Sprintf(":is([role~=%s], %s)", role, elements)
	}
	candidates, err := t.Select(root, fmt.Sprintf(exposed, selector))
	if err != nil {
		return nil, err
	}
	for _, candidate := range candidates {
		got, err := t.computed("role", candidate)
		if err != nil {
			return nil, err
		}
		if got != role {
			continue
		}
		if got, err = t.computed("label", candidate); err != nil {
			return nil, err
		}
		if driver.Match(name, got) {
			found = append(found, candidate)
		}
	}
	return found, nil
}

func (t *tab) computed(property string, element node) (value string, err error) {
	err = t.get("/element/"+element.ID+"/computed"+property, &value)
	return value, err
}

func (t *tab) names(_ node, nodes []node) (names []string, err error) {
	names = make([]string, len(nodes))
	for i, element := range nodes {
		if names[i], err = t.computed("label", element); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (t *tab) Tree() (tree string, err error) {
	err = t.with(func() error {
		tree, err = webdriver.Tree(t, t.names)
		return err
	})
	return tree, err
}
