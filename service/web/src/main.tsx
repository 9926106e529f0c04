import { render } from "preact";
import { App } from "./App";
import { applySavedTheme } from "./parts/ThemeButton";

applySavedTheme();
render(<App />, document.getElementById("app") ?? document.body);
