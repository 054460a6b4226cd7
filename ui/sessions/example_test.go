package sessions_test

import (
	"fmt"

	"github.com/interlock/interlock/ui/sessions"
)

func ExampleList() {
	list := &sessions.List{
		Projects: []sessions.Project{{Path: "/srv/shop", Name: "shop", Sessions: []sessions.Session{
			{ID: "a", Href: "/sessions/a", Number: 1, Title: "Fix the cart", Working: true},
		}}},
		Current: "a",
		OnOpen:  func(id string) { fmt.Println("open", id) },
		OnStart: func(path string) { fmt.Println("start a session in", path) },
	}
	list.OnStart(list.Projects[0].Path)
	// Output: start a session in /srv/shop
}
