import { buildAddon, buildJavaScript, installDependencies } from "./steps.js";

installDependencies();
buildAddon();
buildJavaScript();
