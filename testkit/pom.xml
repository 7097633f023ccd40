<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ibtwin</groupId>
    <artifactId>ibtwin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>ibtwin-testkit</artifactId>
  <description>What the tests and benchmarks of several modules share. Not part of the product.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-fabric</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
