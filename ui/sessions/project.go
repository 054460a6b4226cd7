package sessions

import (
	"cmp"

	"github.com/interlock/interlock/locales"
)

// Project is a folder, and its sessions.
type Project struct {
	// Path identifies it, and Name is its heading.
	Path, Name string
	// Removable offers to take it off the list.
	Removable bool
	Sessions  []Session
	// In a long list, Sessions are those from the From-th, of Total.
	From, Total int
}

// Session is one row of a List.
type Session struct {
	ID string
	// Href is its address, for opening it in another tab.
	Href   string
	Number int
	Title  string
	// Danger, if set, names a dangerous state that it is in, such as Full access.
	Danger           string
	Working, Waiting bool
	// Unseen says that its last turn ended with nobody looking.
	Unseen bool
}

// Title returns what to call a session, which may have no title yet.
func Title(title string, locale locales.Locale) string {
	return cmp.Or(title, messages.In(locale).Get("sessions.untitled"))
}
