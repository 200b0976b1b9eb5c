<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.polyad.feature"><category name="polyad"/></feature>
  <category-def name="polyad" label="Polyad"/>

  <!-- The libraries that the Eclipse platform lacks. They are not in the feature, which would pin their
       versions: an Eclipse that has a suitable Xtext keeps its own. -->
  <bundle id="com.google.gson"/>
  <bundle id="com.google.guava"/>
  <bundle id="com.google.guava.failureaccess"/>
  <bundle id="com.google.inject"/>
  <bundle id="de.siegmar.fastcsv"/>
  <bundle id="org.antlr.runtime"/>
  <bundle id="org.aopalliance"/>
  <bundle id="org.apache.log4j"/>
  <bundle id="org.eclipse.elk.alg.common"/>
  <bundle id="org.eclipse.elk.alg.layered"/>
  <bundle id="org.eclipse.elk.core"/>
  <bundle id="org.eclipse.elk.graph"/>
  <bundle id="org.eclipse.jdt.core"/>
  <bundle id="org.eclipse.jdt.core.compiler.batch"/>
  <bundle id="org.eclipse.lsp4j"/>
  <bundle id="org.eclipse.lsp4j.jsonrpc"/>
  <bundle id="org.eclipse.xtend.lib"/>
  <bundle id="org.eclipse.xtend.lib.macro"/>
  <bundle id="org.eclipse.xtext"/>
  <bundle id="org.eclipse.xtext.ide"/>
  <bundle id="org.eclipse.xtext.util"/>
  <bundle id="org.eclipse.xtext.xbase.lib"/>
  <bundle id="org.polyad.wrapped.cdt"/>
  <bundle id="org.polyad.wrapped.juniversalchardet"/>
  <bundle id="slf4j.api"/>
  <bundle id="slf4j.simple"/>
</site>
