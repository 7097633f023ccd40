<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ibtwin</groupId>
    <artifactId>ibtwin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>ibtwin-wire</artifactId>
  <description>Packet layouts.</description>

  <dependencies>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
