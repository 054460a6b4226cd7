package console

import (
	"net/url"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
)

const sessionPrefix = "/sessions/"

func sessionPath(id string) string {
	if id == "" {
		return "/"
	}
	return sessionPrefix + url.PathEscape(id)
}

// setAddress takes the name of a History method: pushState or replaceState.
func setAddress(method, address string) {
	app.Window().Get("history").Call(method, nil, "", address)
}

// readAddress takes the session from the address, and any sign-in key out of it.
func (c *console) readAddress() {
	address := app.Window().URL()
	c.view.Session = ""
	if id, ok := strings.CutPrefix(address.Path, sessionPrefix); ok {
		c.view.Session = id
	}
	if key, ok := strings.CutPrefix(address.Fragment, wire.KeyParam+"="); ok {
		c.key = key
		setAddress("replaceState", sessionPath(c.view.Session))
	}
}

// onAddressChange follows Back and Forward, and a sign-in link pasted into the
// address bar, which loads no new page.
func (c *console) onAddressChange() {
	was := c.view.Session
	c.readAddress()
	if c.view.Session != was {
		c.open(c.view.Session, "replaceState")
	}
	if c.key != "" && c.link == signedOut {
		c.socket.dial()
	}
}

// open shows a session, or the newest for "".
func (c *console) open(id, historyMethod string) {
	setAddress(historyMethod, sessionPath(id))
	c.view.Session, c.view.EntriesFrom = id, wire.Tail
	c.editing, c.problem, c.target = edit{}, nil, nil
	c.sendView()
}

func (c *console) sendView() { c.socket.notify(wire.Request{View: &c.view}) }
