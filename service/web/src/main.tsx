import { render } from "preact";
import { App } from "./App";
import { dropSecondClicks } from "./doubleClicks";
import { applySavedTheme } from "./parts/ThemeButton";

applySavedTheme();
dropSecondClicks();
render(<App />, document.getElementById("app") ?? document.body);
