<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ibtwin</groupId>
    <artifactId>ibtwin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>ibtwin-health</artifactId>
  <description>Finds what is wrong with a fabric.</description>

  <dependencies>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-fabric</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-routing</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
  </dependencies>
</project>
