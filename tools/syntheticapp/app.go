// Package syntheticapp generates the app that the benchmarks build.
package syntheticapp

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"text/template"
)

const (
	modulesPerFolder = 50
	foldersPerRoute  = 10
)

// Marker is the text that a benchmark's edit replaces. One file of the app holds it.
const Marker = "EDIT_MARK"

// widget is the data of one generated module.
type widget struct {
	Name, Note string
	Imports    []string // whole statements
	Children   []string
	A, B       int
	Edited     bool // It exports only a component, so that React Refresh can swap it alone.
}

var widgetTemplate = template.Must(template.New("").Parse(`import { useReducer } from 'react';
{{range .Imports}}{{.}}
{{end}}
type Move = { kind: 'raise'; by: number } | { kind: 'reset' };

interface Gauge {
  level: number;
  readings: readonly number[];
}

function step(gauge: Gauge, move: Move): Gauge {
  switch (move.kind) {
    case 'raise':
      return { level: gauge.level + move.by, readings: [...gauge.readings, gauge.level].slice(-{{.A}}) };
    case 'reset':
      return { level: {{.B}}, readings: [] };
  }
}

{{if not .Edited}}export {{end}}function mean{{.Name}}({ readings }: Gauge): number | undefined {
  return readings.length ? readings.reduce((sum, value) => sum + value) / readings.length : undefined;
}

export function {{.Name}}({ start }: { start: number }) {
  const [gauge, send] = useReducer(step, { level: start % {{.B}}, readings: [] });
  return (
    <fieldset title="{{.Note}}">
      <meter min={0} max={ {{- .B -}} } value={gauge.level} />
      <button onClick={() => send({ kind: 'raise', by: {{.A}} })}>Raise</button>
      <button disabled={gauge.readings.length === 0} onClick={() => send({ kind: 'reset' })}>Reset</button>
{{- range .Children}}
      <{{.}} start={gauge.level + {{$.A}}} />
{{- end}}
    </fieldset>
  );
}
`))

// Generate returns the files of a React app of about the given number of modules. Each folder is a
// binary tree of components behind a barrel. A tenth of the folders are shared; lazy routes hold the rest.
func Generate(modules int, seed uint64) (map[string]string, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	folders := max(2, modules/modulesPerFolder)
	shared := (folders + 9) / 10
	name := func(folder, i int) string { return fmt.Sprintf("Widget%d_%d", folder, i) }
	files := map[string]string{"tsconfig.json": `{ "compilerOptions": { "jsx": "react-jsx" } }` + "\n"}
	for folder := range folders {
		for i := range modulesPerFolder {
			w := widget{Name: name(folder, i), Note: "gauge", A: 1 + random.IntN(20), B: 100 + random.IntN(900)}
			use := func(child, from string) {
				w.Children, w.Imports = append(w.Children, child), append(w.Imports, importStatement(child, from))
			}
			for child := 2*i + 1; child <= 2*i+2 && child < modulesPerFolder; child++ {
				use(name(folder, child), "./"+name(folder, child))
			}
			if folder >= shared {
				other := random.IntN(shared)
				use(name(other, modulesPerFolder-1-random.IntN(modulesPerFolder/2)), fmt.Sprint("../part", other))
			}
			if folder == shared && i == modulesPerFolder-1 {
				w.Note, w.Edited = Marker, true
			}
			var text strings.Builder
			if err := widgetTemplate.Execute(&text, w); err != nil {
				return nil, err
			}
			files[fmt.Sprintf("part%d/%s.tsx", folder, w.Name)] = text.String()
			files[fmt.Sprintf("part%d/index.ts", folder)] += fmt.Sprintf("export * from './%s';\n", w.Name)
		}
	}

	var loads []string
	for first := shared; first < folders; first += foldersPerRoute {
		var imports, elements string
		for folder := first; folder < min(first+foldersPerRoute, folders); folder++ {
			imports += importStatement(name(folder, 0), fmt.Sprint("../part", folder)) + "\n"
			elements += fmt.Sprintf("<%s start={%d} />", name(folder, 0), folder)
		}
		files[fmt.Sprintf("routes/page%d.tsx", first)] = fmt.Sprintf("%s\nexport const page = <>%s</>;\n", imports, elements)
		loads = append(loads, fmt.Sprintf("import('./routes/page%d')", first))
	}
	files["entry.tsx"] = fmt.Sprintf(`import { renderToStaticMarkup } from 'react-dom/server';

Promise.all([%s]).then((routes) => {
  const html = routes.map(({ page }) => renderToStaticMarkup(page)).join('');
  console.log(html.length, html.match(/EDIT_\w+/)?.[0]);
  // React's server renderer keeps a message port open.
  globalThis.process?.exit();
});
`, strings.Join(loads, ", "))
	// For a browser: it loads every route, and shows the first, which holds the marker.
	files["page.tsx"] = fmt.Sprintf(`import { createRoot } from 'react-dom/client';

Promise.all([%s]).then(([{ page }]) => createRoot(document.getElementById('root')!).render(page));
`, strings.Join(loads, ", "))
	return files, nil
}

func importStatement(name, from string) string {
	return fmt.Sprintf("import { %s } from '%s';", name, from)
}
