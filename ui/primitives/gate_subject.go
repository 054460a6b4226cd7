package primitives

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// subject is what an open Gate's dialog says that it is about.
type subject struct {
	seen bool
	// synced marks a Picker's, which is told of each change.
	synced bool
	// outdated marks one that has changed under a failed task.
	outdated bool
	// title is the one last shown.
	title string

	key, lang, address string
	words              [3]string
	confirmLabel       string
}

// changed compares a dialog with the first that it was given. After a failure, the
// confirm button may be renamed, as to "Try again".
func (s *subject) changed(dialog *RiskConfirmation, failed bool) bool {
	if s.synced {
		return false
	}
	words := [...]string{dialog.Title, dialog.Description, dialog.AcknowledgeLabel}
	address := app.Window().Get("location").Get("href").String()
	if !s.seen {
		s.key, s.address = dialog.Key, address
	}
	if !s.seen || s.lang != dialog.Locale.Lang {
		s.seen, s.lang, s.words, s.confirmLabel = true, dialog.Locale.Lang, words, dialog.ConfirmLabel
	}
	if s.key != "" || dialog.Key != "" {
		return s.key != dialog.Key
	}
	return s.address != address || s.words != words || s.confirmLabel != dialog.ConfirmLabel && !failed
}
