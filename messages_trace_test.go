//go:build !js

package interlock

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// unknown stands for the part of a string that only the running program knows.
const unknown = "*"

// value is one string that an expression can have, and where it is spelled.
type value struct {
	text string
	pos  token.Pos
	path callPath
}

// callPath holds the call through which each function was entered, so that the
// arguments of two calls are never mixed.
type callPath map[*function]*ast.CallExpr

func (p callPath) through(fn *function, call *ast.CallExpr) callPath {
	longer := callPath{}
	maps.Copy(longer, p)
	longer[fn] = call
	return longer
}

// values returns the strings that e can be.
func (f *flow) values(e ast.Expr, path callPath) []value { return f.trace(source{expr: e}, path) }

// trace returns what a source can be, and an unknown if it leads nowhere.
func (f *flow) trace(s source, path callPath) []value {
	if f.tracing[s] {
		return nil
	}
	f.tracing[s] = true
	defer delete(f.tracing, s)

	if text := f.text(s.expr); text != unknown {
		return []value{{text, s.expr.Pos(), path}}
	}
	switch e := ast.Unparen(s.expr).(type) {
	case *ast.BinaryExpr:
		return f.join(e, path)
	case *ast.IndexExpr:
		return f.values(e.X, path)
	case *ast.SliceExpr:
		if _, list := f.info.TypeOf(e).(*types.Slice); list {
			return f.values(e.X, path)
		}
	case *ast.CompositeLit:
		var found []value
		for key, element := range entries(e) {
			if s.keys && key != nil {
				element = key
			}
			found = append(found, f.values(element, path)...)
		}
		return found
	case *ast.CallExpr:
		if found, ok := f.returned(e, s, path); ok {
			return found
		}
	case *ast.Ident, *ast.SelectorExpr:
		if found, ok := f.held(f.object(e), s, path); ok {
			return found
		}
	}
	return []value{{unknown, s.expr.Pos(), path}}
}

func (f *flow) traceAll(sources []source, keys bool, path callPath) (found []value) {
	for _, s := range sources {
		s.keys = s.keys || keys
		found = append(found, f.trace(s, path)...)
	}
	return found
}

// join places a concatenation where its last known part is spelled.
func (f *flow) join(sum *ast.BinaryExpr, path callPath) (found []value) {
	for _, left := range f.values(sum.X, path) {
		for _, right := range f.values(sum.Y, left.path) {
			if right.text == unknown {
				right.pos = left.pos
			}
			found = append(found, value{left.text + right.text, right.pos, right.path})
		}
	}
	return found
}

// held returns what is put into a variable, and reports whether anything is.
func (f *flow) held(variable types.Object, use source, path callPath) ([]value, bool) {
	if f.symbols[variable] {
		return []value{{variable.Name(), use.expr.Pos(), path}}, true
	}
	found := f.traceAll(f.sources[variable], use.keys, path)
	p, ok := f.params[variable]
	if !ok || len(p.of.calls) == 0 {
		return found, len(f.sources[variable]) > 0
	}
	calls := p.of.calls
	if call := path[p.of]; call != nil {
		calls = []*ast.CallExpr{call}
	}
	for _, call := range calls {
		args := whole(call.Args[min(p.index, len(call.Args)):])
		if !p.variadic() {
			args = []source{nth(call.Args, p.index)}
		}
		found = append(found, f.traceAll(args, use.keys, path.through(p.of, call))...)
	}
	return found, true
}

// returned returns what a call gives, and reports whether that is in sight.
func (f *flow) returned(call *ast.CallExpr, use source, path callPath) ([]value, bool) {
	callee := f.object(call.Fun)
	if fn := f.funcs[callee]; fn != nil {
		return f.traceAll(fn.results(use.nth), use.keys, path.through(fn, call)), true
	}
	name := types.ExprString(call.Fun)
	if fn, ok := callee.(*types.Func); ok {
		name = fn.FullName()
	}
	oneOf := func(exprs ...ast.Expr) []value { return f.traceAll(whole(exprs), use.keys, path) }
	switch {
	case f.info.Types[call.Fun].IsType(), name == "append":
		return oneOf(call.Args...), true
	case name == "cmp.Or":
		return slices.DeleteFunc(oneOf(call.Args...), func(v value) bool { return v.text == "" }), true
	case name == module+"ui/dom.Either":
		return oneOf(call.Args[1:]...), true
	case name == "("+localesPath+".Catalog).In":
		return oneOf(call.Fun.(*ast.SelectorExpr).X), true
	}
	return nil, false
}

func whole(exprs []ast.Expr) (sources []source) {
	for _, e := range exprs {
		sources = append(sources, source{expr: e})
	}
	return sources
}

// arguments are those of a call, from an index on. The zero value is none.
type arguments struct {
	call *ast.CallExpr
	from int
}

// spread lists arguments, with "pairs..." written out. A nil stands for any
// number that are out of sight.
func (f *flow) spread(a arguments, path callPath) []ast.Expr {
	if a.call == nil {
		return nil
	}
	args := a.call.Args[a.from:]
	if !a.call.Ellipsis.IsValid() {
		return args
	}
	last := len(args) - 1
	return slices.Concat(args[:last], f.elements(args[last], path))
}

func (f *flow) elements(slice ast.Expr, path callPath) []ast.Expr {
	if call, ok := slice.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "append" {
		return slices.Concat(f.elements(call.Args[0], path), f.spread(arguments{call, 1}, path))
	}
	variable := f.object(slice)
	if p, ok := f.params[variable]; ok && p.variadic() && path[p.of] != nil && f.sources[variable] == nil {
		return f.spread(arguments{path[p.of], p.index}, path)
	}
	return []ast.Expr{nil}
}
