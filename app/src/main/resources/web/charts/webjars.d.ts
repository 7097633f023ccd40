// The bundle is served from its WebJar, which tsc cannot see.
declare module "*/d3.min.js";
