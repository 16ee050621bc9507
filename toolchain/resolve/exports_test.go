package resolve

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// TestRandomMapsAgreeWithNode compares exports and imports maps that nobody would write by hand.
func TestRandomMapsAgreeWithNode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words string) string {
		list := strings.Fields(words)
		return list[random.IntN(len(list))]
	}
	members := func(keys string, value func() string) string {
		var list []string
		all := strings.Fields(keys)
		for _, i := range random.Perm(len(all))[:random.IntN(len(all))] {
			list = append(list, fmt.Sprintf("%q: %s", all[i], value()))
		}
		return "{" + strings.Join(list, ", ") + "}"
	}
	var target func(depth int) string
	target = func(depth int) string {
		switch roll := random.IntN(10); {
		case depth > 0 && roll < 3:
			return members("import require node browser custom default", func() string { return target(depth - 1) })
		case depth > 0 && roll < 5:
			list := make([]string, random.IntN(4))
			for i := range list {
				list[i] = target(depth - 1)
			}
			return "[" + strings.Join(list, ", ") + "]"
		}
		return pick(`"./a.js" "./b.js" "./d/a.js" "./*.js" "./d/*.js" "./*" "./d/*" "./absent.js" "./d/" "./%61.js"
			"../a.js" "./d/../a.js" "./node_modules/a.js" "/a.js" "dep" null 7 true`)
	}

	files := fixture{"node_modules/dep/index.js": ""}
	var questions []question
	for i := range 150 {
		name := fmt.Sprint("p", i)
		value := func() string { return target(3) }
		exports := members(". ./a ./a.js ./* ./*.js ./d/* ./d/*.js ./d* ./*/*", value)
		if i%10 == 0 {
			exports = members("import require default", value)
		}
		dir := "node_modules/" + name + "/"
		files[dir+"package.json"] = fmt.Sprintf(`{"exports": %s, "imports": %s}`, exports, members("#a #* #d/* #*.js", value))
		for _, file := range []string{"a.js", "b.js", "d/a.js", "d/b.js"} {
			files[dir+file] = ""
		}
		for _, kind := range []string{"import", "require"} {
			for _, subpath := range []string{"", "/a", "/b", "/a.js", "/d", "/d/a", "/d/b.js", "/d/../a", "/da"} {
				questions = append(questions, question{"main.js", kind, name + subpath})
			}
			for _, specifier := range []string{"#a", "#b", "#d/a", "#b.js"} {
				questions = append(questions, question{dir + "a.js", kind, specifier})
			}
		}
	}
	config := Config{Platform: "node", Resolve: options.Resolve{Conditions: []string{"custom"}}}
	if answered := agreeWithNode(t, files.write(t), config, questions); answered < len(questions)/10 {
		t.Errorf("only %d of %d imports resolve, which is too few to compare", answered, len(questions))
	}
}

// FuzzExports checks that no exports map leads out of its package, or fails without a remedy.
func FuzzExports(f *testing.F) {
	f.Add(`"./a.js"`, "")
	f.Add(`{"./*": {"import": ["x", null, "./d/*.js"]}, "./d/*": null}`, "a")
	f.Add(`{"./x*": "./.*"}`, "x./secret.js")
	f.Add(`{"./*": "./%2e%2e/*"}`, "secret.js")
	f.Add(`{"./*": "./\u002a"}`, "../secret.js")
	f.Fuzz(func(t *testing.T, exports, subpath string) {
		files := fixture{
			"node_modules/p/package.json": `{"exports": [], "exports": ` + exports + "}",
			"node_modules/p/a.js":         "", "node_modules/p/d/a.js": "", "node_modules/secret.js": "",
		}
		r := New(files.tree(), Config{})
		if p, _ := r.scope(r.folderAt("node_modules/p")); p != nil && !p.Fields["exports"].IsSet() {
			t.Skip("the package has no exports map")
		}
		specifier := strings.TrimSuffix("p/"+subpath, "/")
		got := show(r.Resolve("main.js", specifier, object.Static))
		if !strings.HasPrefix(got, "node_modules/p/") && !strings.HasPrefix(got, "missing") && !strings.HasPrefix(got, "broken") {
			t.Errorf("got %s", got)
		}
		if again := show(New(files.tree(), Config{}).Resolve("main.js", specifier, object.Static)); again != got {
			t.Errorf("got %s, and then %s", got, again)
		}
	})
}
