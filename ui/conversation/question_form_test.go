//go:build js

package conversation_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/uitest"
)

func TestAQuestionKeepsWhatWasFilledInUntilItIsTaken(t *testing.T) {
	var backend fake.Backend[string]
	choices := []transcript.Choice{{Value: "pg", Label: "<b>Postgres</b>", Description: "A server"}, {Value: "lite", Label: "SQLite"}}
	fields := []transcript.Field{
		{Name: "db", Title: "Store", Type: transcript.OneOf, Choices: choices, Open: true, Required: true, Values: []string{"lite"}},
		{Name: "also", Type: transcript.ManyOf, Choices: choices},
		{Name: "tests", Type: transcript.Boolean},
		{Name: "port", Title: "Port", Description: "Above 1024", Type: transcript.Integer, Values: []string{"80"}},
		{Name: "blank", Type: transcript.String},
	}
	locked, declined := false, 0
	page := uitest.MountFunc(t, func() app.UI {
		return &conversation.QuestionForm{
			Text: "<i>Which?</i>", Fields: fields, Locked: locked, OnDecline: func() { declined++ },
			Submit: func(answers transcript.Answers) error { return backend.Call(fmt.Sprint(answers)) },
		}
	}, styles...)
	store := page.Role("group", "Store (required)")

	store.Role("radio", "SQLite").ExpectChecked()
	store.Role("textbox", "Your own answer").Type("文件")
	store.Role("radio", "Other").ExpectChecked()
	page.Role("checkbox", "<b>Postgres</b> A server").Click()
	page.Role("checkbox", "SQLite").Click()
	page.Role("radio", "No").Click()
	page.CSS("b, i").ExpectAbsent()
	page.Button("Submit").DoubleClick()
	backend.Answer(page, errors.New("the port is too low"))
	page.Role("alert").ExpectText("the port is too low")
	page.ExpectAccessible()

	page.Update(func() { locked = true })
	page.Role("textbox", "Port").Fill("8080")
	page.Press("Enter")
	page.Update(func() { locked = false })
	store.Role("radio", "<b>Postgres*").Click()
	page.Role("textbox", "Port").Press("Enter")
	backend.Answer(page, nil)
	backend.Expect(t, "map[also:[pg lite] db:[文件] port:[80] tests:[false]]", "map[also:[pg lite] db:[pg] port:[8080] tests:[false]]")
	page.Button("Decline").Click()
	page.Wait("the question to be declined", func() bool { return declined == 1 })
}
