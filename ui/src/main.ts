import { mount } from "svelte";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import App from "./frame/App.svelte";
import { followTheme } from "./lib/words.svelte";

document.documentElement.classList.toggle("linux", navigator.userAgent.includes("Linux"));
followTheme();
mount(App, { target: document.body });
