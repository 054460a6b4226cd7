package dom

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Copy puts text on the clipboard, and reports whether the browser let it. Call it inside
// a click or a key press. To change a component's state, done must go through Context.Dispatch.
func Copy(text string, done func(ok bool)) {
	clipboard := app.Window().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() { // as on a page that is served neither by HTTPS nor from this computer
		done(false)
		return
	}
	var outcomes [2]app.Func
	for i := range outcomes {
		outcomes[i] = app.FuncOf(func(app.Value, []app.Value) any {
			outcomes[0].Release()
			outcomes[1].Release()
			done(i == 0)
			return nil
		})
	}
	clipboard.Call("writeText", text).Call("then", outcomes[0], outcomes[1])
}
